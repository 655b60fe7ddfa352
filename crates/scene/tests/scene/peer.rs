//! The client engine under somebody else's libraries, which shows that it is not a mirror of ours.

use std::path::{Path, PathBuf};

use scene::host::{Config, Files, Host, LoadedLibrary, Network, RemoteConfig};

fn location(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable}; see docs/testing.md")).into()
}

fn library(path: &Path) -> Box<LoadedLibrary> {
    Box::new(LoadedLibrary::open(path).unwrap())
}

#[test]
#[ignore = "needs hlsdk-portable's libraries"]
fn half_lifes_own_libraries_predict_their_movement() {
    let files = Files::default().with_folder(location("MINDTEAM_HLSDK_MOD"));
    let files = files.with_file("maps/mt_range.bsp", content::file("maps/mt_range.bsp").unwrap());
    let config = Config::new(files);
    let mut host = Host::new(library(&location("MINDTEAM_HLSDK")), config).unwrap();
    host.set_cvar("sv_maxupdaterate", "100").unwrap();
    host.load_map("mt_range").unwrap();
    let network = Network { latency_ms: 100, ..Network::default() };
    let config = RemoteConfig { network, ..RemoteConfig::named("Ada") };
    let ada = host.connect_remote(library(&location("MINDTEAM_HLSDK_CLIENT")), &config).unwrap();
    host.remote(ada).unwrap().check_predictions(false);
    host.run_for(3.0).unwrap();
    host.remote(ada).unwrap().check_predictions(true);

    let entity = host.client(ada).unwrap().entity;
    let start = host.entity(entity).unwrap().origin();
    for keys in
        ["+forward", "+jump", "-jump; +duck", "-duck; +moveleft", "-moveleft; +attack", "-attack; -forward"]
    {
        host.remote(ada).unwrap().command(keys);
        host.run_for(0.8).unwrap();
    }
    assert!(host.entity(entity).unwrap().origin().distance(start) > 500.0);
    let client = host.remote(ada).unwrap();
    let predictions = client.predictions();
    let of_movement =
        |field: &str| ["origin", "velocity", "flags", "view_ofs"].iter().any(|it| field.starts_with(it));
    let wrong =
        predictions.wrong.iter().find(|wrong| wrong.differences.iter().any(|it| of_movement(&it.field)));
    assert_eq!(wrong, None);
    assert!(predictions.compared > 450);
    assert!(client.record().events.iter().any(|event| event.predicted));
}
