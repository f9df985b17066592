fn main() -> std::process::ExitCode {
    bfsjudge::serve_if_helper();
    bfsjudge::run_command_line()
}
