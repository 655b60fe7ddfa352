use scene::Scene;

#[test]
fn it_heals_once_a_second_until_health_is_full() {
    let volume = [-32.0, -32.0, 0.0, 32.0, 32.0, 64.0];
    let mut scene = Scene::range().brush("trigger_example", volume, "points=20");
    let ada = scene.join();
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.set_health(ada, 50.0);
    scene.wait_ms(500);
    assert_eq!(scene.player(ada).health, 70.0);
    scene.wait_ms(3000);
    assert_eq!(scene.player(ada).health, 100.0);
}
