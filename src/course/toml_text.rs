//! Writing lines for the assignment file.

/// As TOML writes a key.
pub fn toml_key(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-_".contains(symbol));
    if is_bare { text.to_owned() } else { toml_string(text) }
}

/// A string of JSON is one of TOML too. The TOML library may use triple quotes, which a key cannot have.
pub fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
