//! Where a request comes from, as far as that can be believed.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use crate::hosting::Hosting;
use crate::problem::{Problem, Result};

const FORWARDED_FOR: &str = "x-forwarded-for";

/// What limits are counted by: an IPv4 address, or the /64 of an IPv6 one, since any household has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & (u128::MAX << 64)).into(),
            address => address,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Client {
    pub(crate) address: Address,
    pub(crate) uses_https: bool,
    /// On this machine, with no sign of a proxy in between.
    pub(crate) is_local: bool,
}

impl Client {
    pub(crate) fn of(peer: IpAddr, headers: &HeaderMap, hosting: &Hosting) -> Self {
        let is_proxy = hosting.trusts(peer);
        if !is_proxy && headers.contains_key(FORWARDED_FOR) {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                tracing::warn!(
                    "ignoring X-Forwarded-For from {peer}; if that is your proxy, pass --trusted-proxy {peer}"
                );
            });
        }
        let protocol = last_first(headers, "x-forwarded-proto").next().filter(|_| is_proxy);
        let public_url = hosting.public_url.as_ref();
        let is_public = |host: &str| is_proxy || headers.get(header::HOST).is_some_and(|asked| asked == host);
        let may_be_relayed = is_proxy
            || public_url.is_some()
            || [FORWARDED_FOR, "forwarded", "x-real-ip", "via"].iter().any(|&name| headers.contains_key(name));
        Self {
            address: origin(peer, headers, hosting).into(),
            uses_https: protocol.is_some_and(|protocol| protocol.eq_ignore_ascii_case("https"))
                || public_url.is_some_and(|url| url.is_https && is_public(&url.host)),
            is_local: peer.is_loopback() && !may_be_relayed,
        }
    }
}

/// Each proxy appends its own peer, so the list is true from its end back to the first address that is no proxy's.
fn origin(peer: IpAddr, headers: &HeaderMap, hosting: &Hosting) -> IpAddr {
    let read = |hop: &str| hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok();
    let mut hops = last_first(headers, FORWARDED_FOR).map(read);
    let mut nearest = peer;
    while hosting.trusts(nearest)
        && let Some(Some(hop)) = hops.next()
    {
        nearest = hop.to_canonical();
    }
    nearest
}

/// Splits bytes and not text, so that what a client has put first cannot spoil what a proxy has appended.
fn last_first<'a>(headers: &'a HeaderMap, name: &'static str) -> impl Iterator<Item = &'a str> {
    let items = headers.get_all(name).iter().rev().flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self> {
        request.extensions.get().copied().ok_or_else(|| Problem::internal("a request has not passed the gate"))
    }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn address(text: &str) -> Address {
        text.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn the_client_is_the_last_hop_that_is_no_trusted_proxy() {
        let hosting = Hosting { trusted_proxies: vec!["10.0.0.0/8".parse().unwrap()], ..Hosting::default() };
        let cases: [(&str, &[&[u8]], &str); 8] = [
            ("192.0.2.1", &[b"192.0.2.2"], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &[b"192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &[b"192.0.2.9", b"192.0.2.2,10.1.1.1"], "192.0.2.2"),
            ("10.0.0.1", &[b"\xff, 192.0.2.2:5000"], "192.0.2.2"),
            ("10.0.0.1", &[b"192.0.2.9, unknown"], "10.0.0.1"),
            ("10.0.0.1", &[b"::ffff:192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &[b"[2001:db8::7]:443"], "2001:db8::"),
        ];
        for (peer, lines, expected) in cases {
            let line = |line: &&[u8]| (FORWARDED_FOR.parse().unwrap(), HeaderValue::from_bytes(line).unwrap());
            let client = Client::of(peer.parse().unwrap(), &lines.iter().map(line).collect(), &hosting);
            assert_eq!(client.address, address(expected), "{lines:?}");
        }
    }

    #[test]
    fn ipv6_addresses_count_by_their_first_half() {
        assert_eq!(address("2001:db8:0:1:aaaa::1"), address("2001:db8:0:1:bbbb::2"));
        assert_ne!(address("2001:db8:0:1::1"), address("2001:db8:0:2::1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }
}
