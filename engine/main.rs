fn main() -> std::process::ExitCode {
    houserule::main()
}
