//! From what a person pastes to the address of a server's WebSocket.

use url::Url;

/// Takes that address itself, the address of the server's page, or `host:port`.
pub fn socket_address(given: &str) -> Result<String, String> {
    socket_url(given).map(String::from)
}

pub(crate) fn socket_url(given: &str) -> Result<Url, String> {
    let parse = || {
        let assumed_scheme = if given.contains("://") { "" } else { "ws://" };
        let mut url = Url::parse(&format!("{assumed_scheme}{}", given.trim())).ok()?;
        match url.scheme() {
            "ws" | "http" => url.set_scheme("ws").ok()?,
            "wss" | "https" => url.set_scheme("wss").ok()?,
            _ => return None,
        }
        url.set_query(None);
        url.set_fragment(None);
        let is_a_page = url.path().ends_with('/') || url.path().ends_with(".html");
        if is_a_page { url.join("ws").ok() } else { Some(url) }
    };
    parse().ok_or_else(|| format!("`{given}` is no server's address, such as ws://127.0.0.1:8080/ws"))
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
            ("HTTP://Example.org:8080/index.html#map", "ws://example.org:8080/ws"),
            ("https://example.org:80/our weald/", "wss://example.org:80/our%20weald/ws"),
        ] {
            assert_eq!(socket_address(given).as_deref(), Ok(socket));
        }
        for wrong in ["", "ftp://example.org", "ws://:80", "host:port", "two words", "host:65536", "[::1"] {
            assert!(socket_address(wrong).is_err(), "{wrong}");
        }
    }
}
