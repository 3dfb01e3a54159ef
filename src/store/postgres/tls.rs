//! The TLS settings of a connection to the database.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::ring;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::verifier::{Roots, Verifier};
use crate::store::StoreError;

#[derive(Debug, Clone)]
pub(super) enum Verification {
    /// Encrypted, but the server is not authenticated.
    None,
    /// Signed by an authority in this file.
    Authority(PathBuf),
    /// Signed for the host's name, by an authority in this file or else in the system's store.
    AuthorityAndHost(Option<PathBuf>),
}

#[derive(Debug, Clone)]
pub(super) struct Tls {
    pub(super) verification: Verification,
    /// The files of a client certificate and of its key.
    pub(super) identity: Option<(PathBuf, PathBuf)>,
}

impl Tls {
    pub(super) fn connector(&self) -> Result<MakeRustlsConnect, StoreError> {
        let (roots, checks_name) = match &self.verification {
            Verification::None => (None, false),
            Verification::Authority(file) => (Some(roots(Some(file))?), false),
            Verification::AuthorityAndHost(file) => (Some(roots(file.as_deref())?), true),
        };
        #[allow(
            deprecated,
            reason = "it has no post-quantum exchange, but the other provider is a second C library"
        )]
        let provider = ring::default_provider();
        let algorithms = provider.signature_verification_algorithms;
        let builder = ClientConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()
            .map_err(|error| StoreError::Unavailable(error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier {
                roots,
                checks_name,
                algorithms,
            }));
        let mut config = match &self.identity {
            None => builder.with_no_client_auth(),
            Some((certificate, key)) => {
                let private =
                    PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, error))?;
                builder
                    .with_client_auth_cert(certificates(certificate)?, private)
                    .map_err(|error| unreadable(key, error))?
            }
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }
}

fn unreadable(file: &Path, error: impl std::fmt::Display) -> StoreError {
    StoreError::Unavailable(format!("cannot read {}: {error}", file.display()))
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>, StoreError> {
    CertificateDer::pem_file_iter(file)
        .and_then(Iterator::collect)
        .map_err(|error| unreadable(file, error))
}

fn roots(file: Option<&Path>) -> Result<Roots, StoreError> {
    let source = file.map_or("the system's store".into(), |file| file.display().to_string());
    let certificates = match file {
        Some(file) => certificates(file)?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates.iter().cloned());
    match roots.is_empty() {
        true => Err(StoreError::Unavailable(format!("there is no certificate in {source}"))),
        false => Ok(Roots { store: roots, own: file.map(|_| certificates) }),
    }
}
