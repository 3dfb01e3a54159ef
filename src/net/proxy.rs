//! The PROXY protocol, versions 1 and 2, by which a load balancer tells a client's address.

use std::io;
use std::net::IpAddr;

use ppp::{v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};

const V1_MAX_LENGTH: usize = 107;
const V2_FIXED_LENGTH: usize = 16;
const V2_LOCAL: u8 = 0x20;

/// Reads the header and not a byte more. `None` is the balancer's own connection, such as a check.
pub(crate) async fn client_address(
    stream: &mut (impl AsyncRead + Unpin),
) -> io::Result<Option<IpAddr>> {
    let mut header = vec![0; v1::PROTOCOL_PREFIX.len()];
    stream.read_exact(&mut header).await?;
    if header == v1::PROTOCOL_PREFIX.as_bytes() {
        while !header.ends_with(b"\r\n") && header.len() < V1_MAX_LENGTH {
            header.push(stream.read_u8().await?);
        }
        return Ok(match v1::Header::try_from(&header[..]).map_err(io::Error::other)?.addresses {
            v1::Addresses::Tcp4(addresses) => Some(addresses.source_address.into()),
            v1::Addresses::Tcp6(addresses) => Some(addresses.source_address.into()),
            v1::Addresses::Unknown => None,
        });
    }
    if !v2::PROTOCOL_PREFIX.starts_with(&header) {
        return Err(io::Error::other("there is no PROXY header"));
    }
    read_up_to(V2_FIXED_LENGTH, &mut header, stream).await?;
    let length = u16::from_be_bytes([header[V2_FIXED_LENGTH - 2], header[V2_FIXED_LENGTH - 1]]);
    read_up_to(V2_FIXED_LENGTH + usize::from(length), &mut header, stream).await?;
    // Whatever family a LOCAL header names, it need not hold such addresses.
    if header.strip_prefix(v2::PROTOCOL_PREFIX).is_some_and(|rest| rest[0] == V2_LOCAL) {
        return Ok(None);
    }
    let header = v2::Header::try_from(&header[..]).map_err(io::Error::other)?;
    Ok(match header.addresses {
        v2::Addresses::IPv4(addresses) => Some(addresses.source_address.into()),
        v2::Addresses::IPv6(addresses) => Some(addresses.source_address.into()),
        _ => None,
    })
}

async fn read_up_to(
    length: usize,
    header: &mut Vec<u8>,
    stream: &mut (impl AsyncRead + Unpin),
) -> io::Result<()> {
    let known = header.len();
    header.resize(length, 0);
    stream.read_exact(&mut header[known..]).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn each_form_gives_its_address_and_leaves_what_follows() {
        let binary = |rest: &[u8]| [v2::PROTOCOL_PREFIX, rest].concat();
        for (header, expected) in [
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 1 2\r\n".to_vec(), Ok(Some("192.0.2.1"))),
            (b"PROXY TCP6 2001:db8::1 ::1 1 2\r\n".to_vec(), Ok(Some("2001:db8::1"))),
            (b"PROXY UNKNOWN\r\n".to_vec(), Ok(None)),
            (
                binary(&[0x21, 0x11, 0, 15, 192, 0, 2, 7, 10, 0, 0, 1, 0, 1, 0, 2, 4, 0, 0]),
                Ok(Some("192.0.2.7")),
            ),
            (binary(&[0x20, 0, 0, 0]), Ok(None)),
            (binary(&[0x20, 0x11, 0, 0]), Ok(None)),
            (b"SSH-2.0-x\r\n".to_vec(), Err(())),
            (b"PROXY TCP4 nowhere 192.0.2.2 1 2\r\n".to_vec(), Err(())),
            (b"PROXY ".repeat(99), Err(())),
        ] {
            let bytes = [&header[..], b"rest"].concat();
            let mut unread = &bytes[..];
            let address = client_address(&mut unread).await.map_err(drop);
            assert_eq!(address, expected.map(|address| address.map(|text| text.parse().unwrap())));
            assert!(address.is_err() || unread == b"rest");
        }
    }
}
