//! The real Xash3D client as a stranger on ReHLDS: downloads, refusals, admins, sprays and other people's models.

#[path = "../../fixtures/nine_way.rs"]
mod nine_way;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use image::RgbImage;

use super::REHLDS;
use super::client::Client;
use super::process::bare_engine;
use super::server::Server;
use crate::downloads::furnish;
use crate::support::{mindteam, packed, succeeds};
use crate::tools::write;

const SECOND: Duration = Duration::from_secs(1);

fn serve(bots: u8, settings: &str, prepare: impl FnOnce(&Path)) -> Server {
    let engine = bare_engine(REHLDS);
    succeeds(mindteam().arg("install").arg(engine.path()).arg("--from").arg(packed()));
    prepare(&engine.path().join("mindteam"));
    write(&engine.path().join("mindteam/server.cfg"), settings);
    Server::start_in(
        engine,
        bots,
        &[],
        &["+sv_cheats", "1", "+bot_stop", "1", "+mp_freezetime", "0", "+mp_intros", "0"],
    )
}

fn visit(server: &Server, prepare: impl FnOnce(&Path)) -> Client {
    let address = format!("127.0.0.1:{}", server.port);
    Client::launch_after(
        &["+name", "Visitor", "+cl_ticket_generator", "null", "+connect", &address, "gs"],
        |engine| {
            write(&engine.join("mindteam/autoexec.cfg"), "bind F7 \"exec typed.cfg\"\ncl_motdtime 0\n");
            prepare(&engine.join("mindteam"));
        },
    )
}

fn place(server: &mut Server, name: &str, pose: &str) {
    let id =
        server.wait_for_player("they are alive", |player| player.name.contains(name) && player.is_alive).id;
    server.console.type_line(&format!("mt_teleport {id} {pose}"));
}

/// Serves a folder on loopback. Returns its address, and the paths that it has sent.
fn web_server(folder: PathBuf) -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, sent) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (address, record) = (format!("http://{}/", listener.local_addr().unwrap()), sent.clone());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request = Vec::from_iter(
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
            );
            let path = request[0].split(' ').nth(1).unwrap().trim_start_matches('/');
            let (status, body) =
                fs::read(folder.join(path)).map_or(("404 Not Found", Vec::new()), |file| ("200 OK", file));
            record.lock().unwrap().extend((!body.is_empty()).then(|| path.to_owned()));
            _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len())
                .and_then(|()| stream.write_all(&body));
        }
    });
    (address, sent)
}

fn count(picture: &RgbImage, color: [bool; 3]) -> usize {
    picture
        .pixels()
        .filter(|pixel| {
            pixel.0.iter().zip(color).all(|(&part, is_lit)| if is_lit { part > 180 } else { part < 60 })
        })
        .count()
}

fn sees_it_all(label: &str, server: &mut Server, needed: &[String]) {
    let (mut client, began) = (visit(server, |_| {}), Instant::now());
    server.console.wait_for("joined team");
    println!("{label}: in the game after {:?}", began.elapsed());
    let fetched = |path: &String| {
        ["../mindteam_downloads", "downloaded"]
            .iter()
            .any(|home| client.file(&format!("{home}/{path}")).is_file())
    };
    assert_eq!(needed.iter().find(|path| !fetched(path)), None);
    place(server, "Visitor", "-700 -300 37 -10 62");
    client.console.run_for(3 * SECOND);
    client.run("give weapon_own");
    client.console.run_for(SECOND);
    let picture = client.screen(&format!("downloads_{label}"));
    let [sky, edge] = [[true, false, true], [false, true, true]].map(|color| count(&picture, color));
    assert!(sky > 10_000 && edge > 3000, "{sky} {edge}");
}

#[test]
#[ignore = "needs MINDTEAM_XASH32 and MINDTEAM_REHLDS"]
fn a_stock_client_gets_a_maps_sky_model_sound_and_weapon_in_band() {
    let mut needed = Vec::new();
    let mut server = serve(0, "", |folder| needed = furnish(folder).unwrap());
    sees_it_all("in_band", &mut server, &needed);
}

#[test]
#[ignore = "needs MINDTEAM_XASH32 and MINDTEAM_REHLDS"]
fn a_stock_client_gets_them_from_a_web_server() {
    let (web, mut needed) = (tempfile::TempDir::new().unwrap(), Vec::new());
    let (address, sent) = web_server(web.path().into());
    let mut server = serve(0, &format!("sv_downloadurl \"{address}\"\n"), |folder| {
        needed = furnish(folder).unwrap();
        succeeds(mindteam().arg("downloads").arg(folder).arg("--out").arg(web.path()));
    });
    sees_it_all("http", &mut server, &needed);
    assert_eq!(needed.iter().find(|path| !sent.lock().unwrap().contains(path)), None);
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, MINDTEAM_REHLDS and MINDTEAM_OTHER_CLIENT"]
fn a_client_with_another_weapon_is_refused_in_plain_words() {
    let other = fs::read(env::var_os("MINDTEAM_OTHER_CLIENT").unwrap()).unwrap();
    let mut server = serve(0, "mt_gameurl \"https://example.org/game\"\n", |_| {});
    let mut client = visit(&server, |folder| write(&folder.join("cl_dlls/client.so"), other));
    client.console.wait_for(
        "Your game has other weapons than this server's. Get the server's from https://example.org/game",
    );
    client.screen("refused");
    assert!(server.players().is_empty());
}

#[test]
#[ignore = "needs MINDTEAM_XASH32 and MINDTEAM_REHLDS"]
fn a_repainted_player_model_is_turned_away() {
    let mut server = serve(0, "", |_| {});
    let _client = visit(&server, |folder| {
        let mut model = fs::read(folder.join("models/mt/bl.mdl")).unwrap();
        *model.last_mut().unwrap() ^= 0xFF;
        write(&folder.join("models/mt/bl.mdl"), model);
    });
    server.console.wait_for("Bad file");
    assert!(server.players().is_empty());
}

#[test]
#[ignore = "needs MINDTEAM_XASH32 and MINDTEAM_REHLDS"]
fn a_password_gives_its_rights_and_a_ban_outlasts_the_server() {
    let table = "format = 1\n[admins.one]\npassword = \"horse (battery):1\"\nrights = [\"map\"]";
    let mut server = serve(0, "developer 1\n", |folder| write(&folder.join("config/admins.toml"), table));
    let mut client = visit(&server, |_| {});
    server.console.wait_for("joined team");
    let mut ask = |command: &str, answer: &str| {
        client.console.run_for(SECOND);
        client.run(command);
        client.console.wait_for(answer);
    };
    ask("admin map mt_range", "you lack the right");
    ask("admin login horses", "no admin's password");
    ask("admin login horse (battery):1", "Your rights: map");
    ask("admin map mt_range", "mt_range");
    server.console.wait_for("joined team");
    // This client leaves and comes back when a GoldSrc server changes map.
    ask("admin", "no rights");
    ask("admin login horse (battery):1", "Your rights: map");
    ask("admin ban 127.0.0.2 0", "you lack the right");
    server.console.type_line("mt_admin ban 127.0.0.1 0 testing");
    client.console.wait_for("You are banned for ever: testing");
    server.console.run_for(SECOND);
    assert!(!server.console.lines.iter().any(|line| line.contains("horse")));

    let Server { console, folder, .. } = server;
    drop((console, client));
    let server = Server::start_in(folder, 0, &[], &[]);
    visit(&server, |_| {}).console.wait_for("You are banned for ever: testing");
}

#[test]
#[ignore = "needs MINDTEAM_XASH32 and MINDTEAM_REHLDS"]
fn a_nine_way_model_is_seen_and_shot_and_the_weapon_changes_hands() {
    let model = nine_way::soldier(Path::new(env!("CARGO_MANIFEST_DIR")));
    let install = |folder: &Path| write(&folder.join("models/nine.mdl"), &model);
    let mut server = serve(2, "mp_respawn_immunitytime 0\nmp_logdetail 3\n", |folder| {
        install(folder);
        write(
            &folder.join("config/players.toml"),
            "format = 1\nteams.gr.models = [\"models/nine.mdl\"]\nteams.bl.models = [\"models/nine.mdl\"]",
        );
    });
    let mut client = visit(&server, install);
    place(&mut server, "Visitor", "-700 -300 37 0 90");
    client.console.run_for(3 * SECOND);
    place(&mut server, "Anvil", "-700 -200 37 -30 200");
    let right = client.screen("nine_way_right_hand");
    client.run("cl_righthand 0");
    let left = client.screen("nine_way_left_hand");
    let changed = |columns: std::ops::Range<u32>| {
        right
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| columns.contains(&x) && y > 280 && left.get_pixel(x, y) != pixel)
            .count()
    };
    assert!(changed(0..400) > 5000 && changed(400..800) > 5000);
    client.input("mousedown 1 sleep 0.05 mouseup 1");
    server.console.wait_for(" attacked ");

    place(&mut server, "Visitor", "-700 -300 37 60 0");
    client.console.run_for(SECOND);
    client.input("key t");
    client.console.run_for(SECOND);
    client.input("key t");
    client.console.wait_for("spray: wait ");
}
