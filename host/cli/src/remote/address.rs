use std::fmt;
use std::net::IpAddr;

use anyhow::Result;
use fuelpit_core::text::quoted;
use ureq::http::Uri;

use crate::wrong_call;

/// A server's scheme, host and port, in one spelling. A token belongs to exactly one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    is_secure: bool,
    host: String,
    /// Unless it is the scheme's own.
    port: Option<u16>,
}

impl Address {
    /// Takes the address of any of the server's pages, with or without its scheme.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::of(text.trim()).ok_or_else(|| {
            wrong_call(format!(
                "{} is not a server's address; write it as https://HOST or http://HOST:PORT",
                quoted(text)
            ))
        })
    }

    fn of(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").map_or((None, text), |(scheme, rest)| (Some(scheme), rest));
        let authority = rest.split(['/', '?', '#']).next().filter(|authority| !authority.contains('@'))?;
        let uri: Uri = format!("http://{authority}/").parse().ok()?;
        let host = uri.host().filter(|host| !host.is_empty())?;
        let port = match authority.get(host.len()..)? {
            "" => None,
            port => Some(port.strip_prefix(':')?.parse().ok()?),
        };

        let mut address = Self { is_secure: true, host: host.to_ascii_lowercase(), port };
        address.is_secure = match scheme.map(str::to_ascii_lowercase).as_deref() {
            Some("https") => true,
            Some("http") => false,
            Some(_) => return None,
            None => !address.is_nearby(),
        };
        address.port = port.filter(|&port| port != if address.is_secure { 443 } else { 80 });
        Some(address)
    }

    /// Whether it is this machine or one on the same network, such as a teacher's laptop.
    pub(super) fn is_nearby(&self) -> bool {
        match self.host.trim_matches(['[', ']']).parse() {
            Ok(IpAddr::V4(ip)) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
            Ok(IpAddr::V6(ip)) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
            Err(_) => self.host == "localhost" || self.host.ends_with(".local"),
        }
    }

    /// Whether others on the internet could read what is sent to it.
    pub(crate) fn is_exposed(&self) -> bool {
        !self.is_secure && !self.is_nearby()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.is_secure { "https" } else { "http" }, self.host)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_one_spelling() {
        let cases = [
            (" HTTPS://Arena.example:443/matches/7#turn=3\r\n", Some("https://arena.example")),
            ("arena.example", Some("https://arena.example")),
            ("http://arena.example:443", Some("http://arena.example:443")),
            ("192.168.1.5:8080/", Some("http://192.168.1.5:8080")),
            ("[::1]:8080", Some("http://[::1]:8080")),
            ("localhost:80800", None),
            ("ftp://arena.example", None),
            ("https://arena.example@other.example", None),
            ("two words", None),
            ("", None),
        ];
        for (typed, spelling) in cases {
            assert_eq!(Address::parse(typed).ok().map(|address| address.to_string()).as_deref(), spelling, "{typed}");
        }
    }
}
