//! A worker that a test moves by hand, and that says whatever it is told to.

use async_nats::jetstream::consumer::PullConsumer;
use fuelpit_core::replay::Replay;
use futures_util::StreamExt;

use super::*;
use crate::services::block_on;

pub(super) const SESSIONS: &str = "/worker/sessions";

#[derive(Clone, serde::Serialize)]
pub(super) enum Fate {
    Played(Vec<u8>, Duration),
    Failed(String),
}

pub(super) struct Puppet<'a> {
    pub(super) client: Client,
    /// Of its session.
    pub(super) path: String,
    pub(super) stream: String,
    nats: &'a Nats,
    desk: &'a Desk,
}

impl<'a> Puppet<'a> {
    pub(super) fn join(contest: &'a Contest, nats: &'a Nats, name: &str) -> Self {
        let client = contest.server.holder_of(&worker_token(&contest.desk, name, ""));
        let welcome = client.post(SESSIONS, &json!({"engine": fuelpit_cell::engine(), "threads": 1})).json(200);
        Self::resume(contest, nats, &client, format!("{SESSIONS}/{}", welcome["id"]))
    }

    /// Goes on with a session, as a worker does after its server's restart.
    pub(super) fn resume(contest: &'a Contest, nats: &'a Nats, client: &Client, path: String) -> Self {
        let stream = format!("fuelpit-{}", contest.desk.read("data/arena-id").trim());
        Self { client: client.at(&contest.server), path, stream, nats, desk: &contest.desk }
    }

    /// The matches of the next batch, each with its id and its order.
    pub(super) fn claim(&self) -> Vec<Value> {
        until(|| {
            self.send("pulse", &Vec::<i64>::new());
            let message: Value = block_on(async {
                let jetstream = async_nats::jetstream::new(self.nats.connect().await);
                let consumer: PullConsumer = jetstream.get_consumer_from_stream("workers", &self.stream).await.unwrap();
                let message = consumer.fetch().max_messages(1).messages().await.unwrap().next().await?.unwrap();
                message.double_ack().await.unwrap();
                Some(serde_json::from_slice(&message.payload).unwrap())
            })?;
            let claimed =
                self.client.post(&format!("{}/batches/{}", self.path, message["batch"]), &Value::Null).json(200);
            Some(claimed.as_array().unwrap().clone()).filter(|matches| !matches.is_empty())
        })
    }

    pub(super) fn report(&self, assignment: &Value, fate: &Fate) -> Answer {
        self.send("reports", &vec![(assignment["match_id"].as_i64().unwrap(), fate)])
    }

    /// Has these house bots play a match of Miners, and passes them off as the order's bots.
    pub(super) fn stage(&self, assignment: &Value, bots: [&str; 2], spoil: impl FnOnce(&mut Replay)) -> Fate {
        let order = &assignment["order"];
        let settings =
            order["settings"].as_object().unwrap().iter().map(|(key, value)| format!(" --set {key}={value}"));
        let (seed, settings) = (text(&order["seed"]), String::from_iter(settings));
        let _ = fs::remove_file(self.desk.path("staged.fpr"));
        self.desk.output(&format!("run miners {} --seed {seed} --out staged.fpr{settings}", bots.join(" ")), 0);
        let mut replay = Replay::from_bytes(&fs::read(self.desk.path("staged.fpr")).unwrap()).unwrap();
        for (record, seat) in replay.header.seats.iter_mut().zip(order["seats"].as_array().unwrap()) {
            if let Some(hash) = seat["bot"]["File"].as_str() {
                hash.clone_into(&mut record.bot);
            }
        }
        spoil(&mut replay);
        Fate::Played(replay.to_bytes(), Duration::from_millis(1))
    }

    pub(super) fn send(&self, route: &str, body: &impl serde::Serialize) -> Answer {
        self.client.send("POST", &format!("/api/v1{}/{route}", self.path), &postcard::to_allocvec(body).unwrap())
    }
}
