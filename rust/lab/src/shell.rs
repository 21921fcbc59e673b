//! Commands for a user to paste.

/// Joins words, quoting those that a POSIX shell would not leave alone.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote = |text: &str| quoter.quote(text).expect("only a nul is ever refused").into_owned();
    // The sides of KEY=VALUE are quoted apart, so that a plain setting needs no quotes.
    let quote_word = |word: &str| word.split('=').map(quote).collect::<Vec<_>>().join("=");
    words.into_iter().map(|word| quote_word(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(all(test, unix))]
mod tests {
    use super::command_line;

    #[test]
    fn a_shell_reads_back_the_same_words() {
        let words = ["", "it's", "a b=$HOME", "=", "x={a=1,b=2}", "~", "`id`;*", "Лес\n\"!\\"];
        let script = format!("printf '%s|' {}", command_line(words));
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), words.join("|") + "|");
        assert_eq!(command_line(["--set", "grass.growth=6"]), "--set grass.growth=6");
    }
}
