//! How a server meets the network. `docs/limits.md` states what each of these bounds.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use axum::http::Uri;
use ipnet::IpNet;

#[derive(Clone, Debug)]
pub struct Hosting {
    /// Where other machines find this server, under `serve --lan`.
    pub lan_address: Option<String>,
    pub public_url: Option<PublicUrl>,
    /// The only peers whose `X-Forwarded-` headers count.
    pub trusted_proxies: Vec<Network>,
    /// Every limit on an address is this many times what one person needs.
    pub people_per_address: u16,
    pub max_connections: u32,
    /// How long a client may keep the server waiting.
    pub client_timeout: Duration,
}

impl Default for Hosting {
    fn default() -> Self {
        Self {
            lan_address: None,
            public_url: None,
            trusted_proxies: Vec::new(),
            people_per_address: 50,
            max_connections: 8000,
            client_timeout: Duration::from_secs(30),
        }
    }
}

impl Hosting {
    pub(crate) fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|Network(network)| network.contains(&peer))
    }

    /// What links for other people begin with, if the address in the browser may not do.
    pub(crate) fn address_for_links(&self) -> Option<String> {
        self.public_url.as_ref().map(PublicUrl::to_string).or_else(|| self.lan_address.clone())
    }
}

/// One address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug)]
pub struct Network(IpNet);

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let single = |_| text.trim().parse().map(|address: IpAddr| address.to_canonical().into());
        let network = text.trim().parse().or_else(single);
        network.map(Self).map_err(|_| "give an IP address such as 127.0.0.1, or a range such as 10.0.0.0/8")
    }
}

/// An origin, as a browser writes it: in lower case, and with no default port.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    pub(crate) is_https: bool,
    pub(crate) host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXAMPLE: &str = "give an address such as https://arena.example.org";
        let url: Uri = text.trim().to_ascii_lowercase().parse().map_err(|_| EXAMPLE)?;
        let (is_https, default_port) = match url.scheme_str() {
            Some("https") => (true, ":443"),
            Some("http") => (false, ":80"),
            _ => return Err(EXAMPLE),
        };
        let host = url.authority().map(|authority| authority.as_str());
        let host = host.filter(|host| host.is_ascii() && !host.contains('@')).ok_or(EXAMPLE)?;
        if url.path() != "/" || url.query().is_some() {
            return Err("the arena needs a host of its own, so leave out the path");
        }
        Ok(Self { is_https, host: host.strip_suffix(default_port).unwrap_or(host).to_owned() })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.is_https { "https" } else { "http" }, self.host)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_kept_as_a_browser_would_send_it() {
        let read = |text: &str| text.parse::<PublicUrl>().map(|url| url.to_string());
        assert_eq!(read(" HTTPS://Arena.example.org:443/").unwrap(), "https://arena.example.org");
        assert_eq!(read("http://[::1]:8080").unwrap(), "http://[::1]:8080");
        for wrong in ["arena.example.org", "ftp://example.org", "https://me@example.org", "https://example.org/arena"] {
            assert!(read(wrong).is_err(), "{wrong}");
        }
    }
}
