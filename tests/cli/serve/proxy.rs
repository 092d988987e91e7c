//! The table behind nginx, set up as docs/hosting.md says.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use serde_json::{Value, json};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::{PATIENCE, Running, Server, agent};
use crate::Folder;
use crate::manual::{blocks, page};

const NAME: &str = "table.example";

/// Only the ports and the places of files differ from the manual's.
fn start_nginx(folder: &Folder, server: &Server) -> (Running, u16) {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let manual = page("hosting");
    let mut site = blocks(&manual).into_iter().find(|block| block.info == "nginx").unwrap().text.to_owned();
    let listen = format!("listen 127.0.0.1:{port}");
    for (from, to) in [("listen 443", &*listen), ("127.0.0.1:7470", server.address()), ("/etc/ssl/", "")] {
        assert!(site.contains(from), "{from}");
        site = site.replace(from, to);
    }
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path {it};"));
    let http = format!("access_log access.log; {} {site}", temporary.concat());
    let config = format!("daemon off; master_process off; pid nginx.pid; events {{}} http {{ {http} }}");
    std::fs::write(folder.path().join("nginx.conf"), config).unwrap();

    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=table".split(' '));
    openssl.args(["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]);
    openssl.args(["-keyout", "table.example.key", "-out", "table.example.crt"]);
    assert!(openssl.current_dir(folder.path()).output().unwrap().status.success());

    let mut nginx = Command::new("nginx");
    nginx.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
    let mut nginx = Running(nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path()).spawn().unwrap());
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert_eq!(nginx.0.try_wait().unwrap(), None);
        std::thread::sleep(PATIENCE / 1000);
    }
    (nginx, port)
}

#[test]
fn a_game_is_played_behind_nginx_on_any_port() {
    let (folder, manual) = (Folder::new(), page("hosting"));
    assert!(manual.contains(&format!("houserule serve --allow-host {NAME}")));
    let server = Server::start(&folder, &["--allow-host", NAME]);
    let (_nginx, port) = start_nginx(&folder, &server);
    let certificate = Certificate::from_pem(&std::fs::read(folder.path().join("table.example.crt")).unwrap()).unwrap();
    #[expect(deprecated, reason = "it is the provider that the server has")]
    rustls::crypto::ring::default_provider().install_default().unwrap();
    let tls = TlsConfig::builder().root_certs(RootCerts::new_with_certs(&[certificate])).build();
    let agent = agent().tls_config(tls).build().new_agent();

    // As a browser would send it to that name, which here stands for loopback.
    let send = |site: &str, origin: &str, route: &str, secret: &str, body: Value| {
        let request = agent.post(format!("https://127.0.0.1:{port}/api/{route}")).header("Host", site);
        let request = request.header("Origin", format!("https://{origin}")).content_type("application/json");
        let mut reply = request.header("Authorization", format!("Bearer {secret}")).send(body.to_string()).unwrap();
        (
            reply.status().as_u16(),
            serde_json::from_str(&reply.body_mut().read_to_string().unwrap()).unwrap_or(Value::Null),
        )
    };
    for site in [NAME.to_owned(), format!("{NAME}:443"), format!("{NAME}:{port}")] {
        let post = |route, secret, body| send(&site, &site, route, secret, body).1;
        let page = agent.get(format!("https://127.0.0.1:{port}/play")).header("Host", &site).call().unwrap();
        assert_eq!(page.status(), 200);
        let launch = json!({ "ruleset": "pig", "seats": ["human", "human"], "seed": 1 });
        let game = post("launch", &server.host.secret, launch);
        let [red, blue] = [0, 1].map(|seat| game["seats"][seat]["token"].as_str().unwrap());
        let version = post("seat/state", blue, json!({}))["version"].take();
        std::thread::scope(|scope| {
            let news = scope.spawn(|| post("seat/state", blue, json!({ "version": version })));
            let act = json!({ "do": "choose", "number": 1, "id": "roll", "edition": 0 });
            assert_eq!(post("seat/act", red, act)["decision"]["number"], 2);
            assert!(news.join().unwrap()["log"]["lines"].to_string().contains("roll"));
        });
        assert_eq!(send(&site, "other.example", "seat/state", red, json!({})).0, 403);
        assert!(!std::fs::read_to_string(folder.path().join("access.log")).unwrap().contains(red));
    }
}
