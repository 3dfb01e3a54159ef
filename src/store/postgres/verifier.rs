//! Checking the database's certificate. rustls has the web's rules, and libpq's are more lenient.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::{rfc4519::CN, rfc5280::ID_CE_SUBJECT_ALT_NAME};
use x509_cert::der::{Decode, Encode};
use x509_cert::{Certificate, TbsCertificate, Version};

const OLD_VERSION: &str = "the server's certificate is X.509 v1, which cannot be verified. Sign it again, \
    adding this to `openssl x509 -req`: -extfile <(echo subjectAltName=DNS:HOST)";

#[derive(Debug)]
pub(super) struct Roots {
    pub(super) store: RootCertStore,
    /// The same certificates, if they are the operator's own and not the system's.
    pub(super) own: Option<Vec<CertificateDer<'static>>>,
}

#[derive(Debug)]
pub(super) struct Verifier {
    pub(super) roots: Option<Roots>,
    pub(super) checks_name: bool,
    pub(super) algorithms: WebPkiSupportedAlgorithms,
}

/// Of any version.
fn fields(certificate: &CertificateDer<'_>) -> Result<TbsCertificate, CertificateError> {
    Ok(Certificate::from_der(certificate)
        .map_err(|_| CertificateError::BadEncoding)?
        .tbs_certificate)
}

fn public_key(
    certificate: &CertificateDer<'_>,
) -> Result<SubjectPublicKeyInfoDer<'static>, CertificateError> {
    let key = fields(certificate)?.subject_public_key_info.to_der();
    Ok(key.map_err(|_| CertificateError::BadEncoding)?.into())
}

/// The common name counts only where there are no alternative names.
fn has_common_name(fields: &TbsCertificate, host: &str) -> bool {
    let has_others =
        fields.extensions.iter().flatten().any(|other| other.extn_id == ID_CE_SUBJECT_ALT_NAME);
    let common = fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|part| part.oid == CN);
    let wildcard = host.split_once('.').map(|(_, domain)| format!("*.{domain}"));
    let is_host = |name: &[u8]| {
        [host]
            .into_iter()
            .chain(wildcard.as_deref())
            .any(|own| own.as_bytes().eq_ignore_ascii_case(name))
    };
    !has_others && common.is_some_and(|common| is_host(common.value.value()))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(Roots { store, own }) = &self.roots else {
            return Ok(ServerCertVerified::assertion());
        };
        let (fields, parsed) = (fields(certificate)?, || ParsedCertificate::try_from(certificate));
        if own.as_ref().is_some_and(|own| own.contains(certificate)) {
            let [from, until] = [fields.validity.not_before, fields.validity.not_after]
                .map(|time| time.to_unix_duration().as_secs());
            if !(from..=until).contains(&now.as_secs()) {
                return Err(CertificateError::Expired.into());
            }
        } else if fields.version != Version::V3 {
            return Err(Error::General(OLD_VERSION.into()));
        } else {
            verify_server_cert_signed_by_trust_anchor(
                &parsed()?,
                store,
                intermediates,
                now,
                self.algorithms.all,
            )?;
        }
        if self.checks_name && !(own.is_some() && has_common_name(&fields, &name.to_str())) {
            verify_server_name(&parsed().map_err(|_| CertificateError::NotValidForName)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(certificate)?;
        let key = webpki::RawPublicKeyEntity::try_from(&key)
            .map_err(|_| CertificateError::BadEncoding)?;
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut algorithms = schemes.flat_map(|&(_, algorithms)| algorithms);
        match algorithms
            .any(|&algorithm| key.verify_signature(algorithm, message, signed.signature()).is_ok())
        {
            true => Ok(HandshakeSignatureValid::assertion()),
            false => Err(CertificateError::BadSignature.into()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(
            message,
            &public_key(certificate)?,
            signed,
            &self.algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
