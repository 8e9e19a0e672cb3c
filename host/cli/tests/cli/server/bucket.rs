//! An arena whose files are in S3-compatible storage.

use super::*;
use crate::services::Bucket;

const STORAGE: &str = "--storage s3://arena/spring/cup";

#[test]
fn files_move_to_a_bucket_and_are_then_added_read_and_deleted_there() {
    let Some(bucket) = Bucket::start() else { return };
    let (desk, server, ada) = arena("--workers 1 --no-house-matches");
    let command = |arguments: &str| {
        let mut command = desk.command(arguments);
        command.envs(bucket.variables());
        command
    };
    let stored =
        |path: String| Client { url: bucket.filer.clone(), headers: Vec::new() }.page(&format!("/spring/cup/{path}"));
    let play = |ada: &Client, name: &str| {
        let bot = ada.upload("mine", house_bot(name)).json(201);
        let id = ada.queue(&json!([bot["id"], "@idle"]));
        ada.wait_for(&id, "finished");
        (bot, id, house_bot(name))
    };
    let early = play(&ada, "@idle");
    drop(server);

    let refusal =
        |mut command: Command| String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap();
    assert!(refusal(command(&format!("serve --listen 0 {STORAGE}"))).contains("bots and replays are somewhere else"));
    let mut with_wrong_key = command(&format!("admin move {STORAGE}"));
    with_wrong_key.env("AWS_SECRET_ACCESS_KEY", "wrong");
    assert!(refusal(with_wrong_key).contains("SignatureDoesNotMatch"));
    let moved = command(&format!("admin move {STORAGE}")).assert().success();
    assert!(moved.get_output().stdout.starts_with(b"copied 2 files to s3://arena/spring/cup\n"));
    assert!(refusal(command("serve --listen 0")).contains("bots and replays are somewhere else"));
    for shelf in ["data/bots", "data/replays"] {
        fs::remove_dir_all(desk.path(shelf)).unwrap();
    }

    let server = Server::spawn(&mut command(&format!("serve --listen 0 --workers 1 --no-house-matches {STORAGE}")));
    let ada = ada.at(&server);
    let bots = [early, play(&ada, "@random")].map(|(bot, id, file)| {
        let path = format!("bots/{}", bot["hash"].as_str().unwrap());
        assert!(ada.get(&format!("/bots/{}/file", bot["id"])).body == file && stored(path.clone()).body == file);
        desk.write("match.fpr", ada.get(&format!("/matches/{id}/replay")).body);
        desk.output("verify match.fpr", 0);
        path
    });
    assert!(!desk.path("data/bots").exists() && !desk.path("data/replays").exists());

    command(&format!("admin backup arena.zip {STORAGE}")).assert().success();
    desk.output("admin restore arena.zip --data copy", 0);
    assert!(bots.iter().all(|path| desk.path(&format!("copy/{path}")).exists()));

    assert_eq!(ada.delete("/me").status, 204);
    until(|| bots.iter().all(|path| stored(path.clone()).status == 404).then_some(()));
}
