//! From what a person pastes to the address of a server's WebSocket.

/// Takes that address itself, the address of the server's page, or `host:port`.
pub fn socket_address(given: &str) -> Result<String, String> {
    let (scheme, rest) = given.trim().split_once("://").unwrap_or(("ws", given.trim()));
    let scheme = match scheme {
        "ws" | "http" => "ws",
        "wss" | "https" => "wss",
        _ => "",
    };
    let rest = rest.split(['?', '#']).next().unwrap_or_default();
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (name, port) = host.rsplit_once(':').filter(|_| !host.ends_with(']')).unwrap_or((host, "0"));
    let is_plain = rest.bytes().all(|letter| letter.is_ascii_graphic());
    if scheme.is_empty() || name.is_empty() || port.parse::<u16>().is_err() || !is_plain {
        return Err(format!("`{given}` is no server's address, such as ws://127.0.0.1:8080/ws"));
    }
    let is_a_page = path.is_empty() || path.ends_with('/');
    Ok(format!("{scheme}://{host}/{path}{}", if is_a_page { "ws" } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_a_host_and_a_socket_all_lead_to_the_socket() {
        for (given, socket) in [
            ("localhost:8080", "ws://localhost:8080/ws"),
            ("http://[::1]", "ws://[::1]/ws"),
            (" https://example.org/weald/?watch=ws", "wss://example.org/weald/ws"),
            ("wss://example.org/live", "wss://example.org/live"),
        ] {
            assert_eq!(socket_address(given).as_deref(), Ok(socket));
        }
        for wrong in ["", "ftp://example.org", "ws://:80", "host:port", "two words"] {
            assert!(socket_address(wrong).is_err(), "{wrong}");
        }
    }
}
