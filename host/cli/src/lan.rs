//! Finds the address at which the other machines in a room can reach this one. It sends no packet.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// How the interfaces of containers, virtual machines and VPNs are named.
const VIRTUAL: [&str; 11] =
    ["br-", "bridge", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "virtualbox", "vm"];

/// The likeliest first.
pub(crate) fn addresses(listening: SocketAddr) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    reachable(listening, interfaces.iter().map(|interface| (&interface.name[..], interface.ip())))
}

fn reachable<'a>(listening: SocketAddr, interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<String> {
    let url = |ip| format!("http://{}", SocketAddr::new(ip, listening.port()));
    if !listening.ip().is_unspecified() {
        return Vec::from_iter((!listening.ip().is_loopback()).then(|| url(listening.ip())));
    }
    let usable = interfaces.filter_map(|(name, ip)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() => Some((name.to_lowercase(), ip)),
        _ => None,
    });
    let mut usable: Vec<(String, Ipv4Addr)> = usable.collect();
    usable.sort_by_key(|(name, ip)| {
        (VIRTUAL.iter().any(|prefix| name.starts_with(prefix)), ip.is_link_local(), !ip.is_private())
    });
    usable.into_iter().map(|(_, ip)| url(ip.into())).collect()
}

/// What to tell the teacher.
pub(crate) fn directions(addresses: &[String]) -> String {
    let Some((best, others)) = addresses.split_first() else {
        return "other machines cannot reach this one: it is on no network, or --listen names only itself".to_owned();
    };
    // Blocks are drawn in the text's colour, which in most terminals is the light one.
    let picture = QrCode::new(best)
        .map(|code| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
        .unwrap_or_default();
    let others = if others.is_empty() { String::new() } else { format!(", or else {}", others.join(" or ")) };
    format!(
        "\n{picture}\n\nOn this network, open {best}{others}\nIf nothing answers, let fuelpit through this machine's firewall."
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(listening: &str) -> Vec<String> {
        let laptop = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("eth0", "169.254.3.4"),
            ("wlan0", "fe80::1"),
            ("wlan0", "192.168.1.20"),
        ];
        reachable(listening.parse().unwrap(), laptop.into_iter().map(|(name, ip)| (name, ip.parse().unwrap())))
    }

    #[test]
    fn the_rooms_network_comes_before_virtual_ones() {
        let hosts = ["192.168.1.20", "169.254.3.4", "172.17.0.1", "172.20.0.1"];
        assert_eq!(choose("0.0.0.0:8080"), hosts.map(|host| format!("http://{host}:8080")));
        assert_eq!(choose("10.0.0.5:80"), ["http://10.0.0.5:80"]);
        assert!(directions(&choose("127.0.0.1:80")).starts_with("other machines cannot reach"));
    }

    #[test]
    fn the_directions_have_the_address_and_a_square_code() {
        let text = directions(&["http://10.0.0.5:80".to_owned()]);
        // Version 2 has 25 modules, and a margin of 4 on each side. A character is two modules high.
        let picture: Vec<_> = text.lines().filter(|line| line.contains(['█', '▀'])).collect();
        assert_eq!((picture.len(), picture[0]), (17, &"█".repeat(33)[..]));
        assert!(text.contains("open http://10.0.0.5:80\n"));
    }
}
