//! What a request's headers say of who sent it, given how the hall is set up.

use std::fmt;
use std::net::IpAddr;

use axum::http::header::{ACCEPT_LANGUAGE, HOST, ORIGIN};
use axum::http::{HeaderMap, Uri};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::quantities::Network;
use crate::text::Language;

const COOKIE: &str = "gridhall";
/// The longest that browsers keep one. Each visit renews it.
const COOKIE_LIFE: time::Duration = time::Duration::days(400);
const TOKEN_DIGITS: usize = 32;
/// Of a token's hash, so that it is as short as a key's fingerprint.
const HASH_BYTES: usize = 20;

/// Where browsers reach the hall, spelt as they spell an origin. It may be unset.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct PublicUrl(pub(crate) Option<String>);

impl TryFrom<String> for PublicUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Ok(Self(None));
        }
        let wrong = || format!("{text:?} is not like https://games.example.org, with no path");
        let url: Uri = text.trim().to_ascii_lowercase().parse().map_err(|_| wrong())?;
        let (scheme, usual_port) = match url.scheme_str() {
            Some(scheme @ "http") => (scheme, 80),
            Some(scheme @ "https") => (scheme, 443),
            _ => return Err(wrong()),
        };
        let host = url.host().filter(|host| !host.is_empty()).ok_or_else(wrong)?;
        let place = url.port_u16().map_or(host.into(), |port| format!("{host}:{port}"));
        // Anything else in the authority is a user's name, or a port that is no number.
        if url.authority().is_none_or(|own| *own != place)
            || url.path() != "/"
            || url.query().is_some()
        {
            return Err(wrong());
        }
        let place = if url.port_u16() == Some(usual_port) { host } else { &place };
        Ok(Self(Some(format!("{scheme}://{place}"))))
    }
}

impl std::str::FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.to_owned().try_into()
    }
}

/// The page that a request says it comes from.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It is from a program.
    None,
    Own,
    Foreign,
}

/// The secret in a browser's cookie.
pub(crate) struct Token(u128);

impl Token {
    pub(super) fn random() -> Self {
        Self(rand::random())
    }

    pub(crate) fn of(headers: &HeaderMap) -> Option<Self> {
        let jar = CookieJar::from_headers(headers);
        let digits = Some(jar.get(COOKIE)?.value()).filter(|own| own.len() == TOKEN_DIGITS)?;
        u128::from_str_radix(digits, 16).ok().map(Self)
    }

    /// What stands for the browser among an account's keys. Reading it lets nobody in.
    pub(super) fn fingerprint(&self) -> String {
        let hash = Sha256::digest(self.to_string());
        hash[..HASH_BYTES].iter().fold("browser:".into(), |text, byte| format!("{text}{byte:02x}"))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0TOKEN_DIGITS$x}", self.0)
    }
}

pub(crate) struct Site {
    pub(crate) url: PublicUrl,
    /// Those whose `X-Forwarded-For` is believed.
    pub(crate) proxies: Vec<Network>,
}

impl Site {
    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.contains(address))
    }

    /// Each proxy adds the address that it sees, so only the end of the list can be believed.
    pub(crate) fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let mut address = peer;
        while self.is_proxy(address)
            && let Some(hop) = hops.next().and_then(|hop| str::from_utf8(hop).ok())
            && let Ok(hop) = (hop.trim().parse())
                .or_else(|_| hop.trim().parse::<std::net::SocketAddr>().map(|own| own.ip()))
        {
            address = IpAddr::to_canonical(&hop);
        }
        address
    }

    /// A page is the hall's own if it is at the public address, or else at the host that is asked.
    /// Beside a public address that host cannot be a name, which anybody could point here.
    pub(crate) fn origin(&self, headers: &HeaderMap) -> Origin {
        let Some(origin) = headers.get(ORIGIN) else { return Origin::None };
        let origin = origin.to_str().unwrap_or_default();
        let host_of = |url: &'_ str| url.split_once("://").map(|(_, host)| host.to_owned());
        let is_own = match &self.url.0 {
            Some(url) if host_of(url) == host_of(origin) => url == origin,
            Some(_) if !is_machine(origin) => false,
            _ => host_of(origin).zip(headers.get(HOST)).is_some_and(|(own, host)| *host == own),
        };
        if is_own { Origin::Own } else { Origin::Foreign }
    }

    pub(super) fn cookie(&self, token: &Token) -> CookieJar {
        let is_secure = self.url.0.as_ref().is_some_and(|url| url.starts_with("https:"));
        // With `Strict`, a link from another site would come without it, and be given a new one.
        let cookie = Cookie::build((COOKIE, token.to_string())).same_site(SameSite::Lax);
        CookieJar::new()
            .add(cookie.path("/").http_only(true).secure(is_secure).max_age(COOKIE_LIFE))
    }
}

/// Whether a URL's host is `localhost` or an address.
fn is_machine(url: &str) -> bool {
    let url = url.parse::<Uri>().unwrap_or_default();
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok()
}

/// The first that the hall speaks. Browsers list theirs in order of preference.
pub(crate) fn language(headers: &HeaderMap) -> Language {
    let wanted = headers.get(ACCEPT_LANGUAGE).and_then(|list| list.to_str().ok());
    wanted.unwrap_or_default().split(',').find_map(Language::of_locale).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        pairs.iter().map(|&(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    fn site(url: &str) -> Site {
        Site { url: url.parse().unwrap(), proxies: vec!["10.0.0.0/8".parse().unwrap()] }
    }

    #[test]
    fn a_public_url_is_spelt_as_an_origin_or_refused() {
        assert_eq!("http://[::1]:8080".parse(), Ok(PublicUrl(Some("http://[::1]:8080".into()))));
        for typed in ["https://a.example", " HTTPS://A.example:443/ "] {
            assert_eq!(typed.parse(), Ok(PublicUrl(Some("https://a.example".into()))));
        }
        for typed in [
            "a.example",
            "ftp://a.example",
            "https://a.example/games",
            "https://u@a",
            "http://a?b",
            " HTTPS://:443/ ",
            "http://a:b",
        ] {
            assert!(typed.parse::<PublicUrl>().unwrap_err().contains("with no path"), "{typed}");
        }
    }

    #[test]
    fn only_what_a_listed_proxy_has_added_is_believed() {
        for (peer, forwarded, expected) in [
            ("192.0.2.9", &["192.0.2.1"][..], "192.0.2.9"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["127.0.0.1, 192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["127.0.0.1", "192.0.2.1,10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["?, [2001:db8::1]:4711"], "2001:db8::1"),
            ("10.0.0.1", &["127.0.0.1, unknown"], "10.0.0.1"),
            ("10.0.0.1", &["::ffff:192.0.2.1"], "192.0.2.1"),
        ] {
            let pairs: Vec<_> = forwarded.iter().map(|&list| ("x-forwarded-for", list)).collect();
            let found = site("").client_address(peer.parse().unwrap(), &headers(&pairs));
            assert_eq!(found.to_string(), expected, "{forwarded:?}");
        }
    }

    #[test]
    fn an_origin_is_the_public_one_or_the_host_that_is_asked() {
        for (url, host, origin, expected) in [
            ("", "a:8080", "http://a:8080", Origin::Own),
            ("", "a:8080", "http://a:8081", Origin::Foreign),
            ("", "a", "null", Origin::Foreign),
            ("https://a", "127.0.0.1:8080", "https://a", Origin::Own),
            ("https://a", "127.0.0.1:8080", "http://127.0.0.1:8080", Origin::Own),
            ("https://a", "a", "http://a", Origin::Foreign),
            ("https://a", "b:8080", "http://b:8080", Origin::Foreign),
            ("https://a", "a", "https://a.example", Origin::Foreign),
        ] {
            let found = site(url).origin(&headers(&[("host", host), ("origin", origin)]));
            assert_eq!(found, expected, "{url} {host} {origin}");
        }
        assert_eq!(site("").origin(&headers(&[("host", "a")])), Origin::None);
    }

    #[test]
    fn the_first_language_that_the_hall_speaks_is_taken() {
        let of = |list| language(&headers(&[("accept-language", list)])).code();
        assert_eq!(["de, zh-CN;q=0.9, en;q=0.8", "en-GB,zh", "*"].map(of), ["zh", "en", "en"]);
    }
}
