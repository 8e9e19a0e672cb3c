//! What [`export_bot!`](crate::export_bot) expands to. Not for use by hand.

use fuelpit_core::{Game, Message};

use crate::Bot;

/// Makes a [`Bot`] the entry point of this module. Use it once in a crate.
#[macro_export]
macro_rules! export_bot {
    ($bot:ty) => {
        #[cfg(target_arch = "wasm32")]
        const _: () = {
            #[unsafe(link_section = "fuelpit")]
            #[used]
            static SECTION: [u8; $crate::export::section_len::<$bot>()] = $crate::export::section::<$bot, _>();

            #[unsafe(no_mangle)]
            extern "C" fn turn_packed(len: usize) {
                ::std::thread_local!(static BOT: ::std::cell::RefCell<::std::option::Option<$bot>> = const {
                    ::std::cell::RefCell::new(::std::option::Option::None)
                });
                BOT.with_borrow_mut(|bot| $crate::export::turn_packed(bot, len));
            }
        };

        // Without this, a native build would call the whole bot dead code.
        #[cfg(not(target_arch = "wasm32"))]
        const _: fn(&mut ::std::option::Option<$bot>, &[u8]) -> ::std::option::Option<::std::vec::Vec<u8>> =
            $crate::export::answer::<$bot>;
    };
}

const SECTION_PREFIX: &str = "abi=1 rules=";

pub const fn section_len<B: Bot>() -> usize {
    SECTION_PREFIX.len() + B::Game::RULES.as_str().len()
}

pub const fn section<B: Bot, const LEN: usize>() -> [u8; LEN] {
    let mut section = [0; LEN];
    let (prefix, rules) = section.split_at_mut(SECTION_PREFIX.len());
    prefix.copy_from_slice(SECTION_PREFIX.as_bytes());
    rules.copy_from_slice(B::Game::RULES.as_str().as_bytes());
    section
}

#[cfg(target_arch = "wasm32")]
pub fn turn_packed<B: Bot>(bot: &mut Option<B>, len: usize) {
    if bot.is_none() {
        std::panic::set_hook(Box::new(|panic| crate::arena::fail(panic.to_string().as_bytes())));
    }
    if let Some(reply) = answer(bot, &crate::arena::read(len)) {
        crate::arena::reply(&reply);
    }
}

/// Passes a packed message to the bot, creating it from the briefing, and returns the packed reply to a turn.
pub fn answer<B: Bot>(bot: &mut Option<B>, message: &[u8]) -> Option<Vec<u8>> {
    match postcard::from_bytes(message).expect("admission has checked the rules version") {
        Message::Briefing(briefing) => match bot {
            Some(bot) => bot.brief_again(briefing),
            None => *bot = Some(B::new(briefing)),
        },
        Message::Turn(view) => return postcard::to_allocvec(&bot.as_mut()?.turn(view)).ok(),
        Message::End(outcome) => bot.as_mut()?.game_over(outcome),
    }
    None
}

/// Like [`answer`], for a bot that is linked into a match natively. It has this seed, and its log is dropped.
#[cfg(not(target_arch = "wasm32"))]
pub fn answer_in_match<B: Bot>(bot: &mut Option<B>, seed: u64, message: &[u8]) -> Option<Vec<u8>> {
    crate::arena::MATCH_SEED.set(Some(seed));
    let reply = answer(bot, message);
    crate::arena::MATCH_SEED.set(None);
    reply
}

#[cfg(test)]
mod tests {
    use fuelpit_core::{Encoding, Seat, Seed};

    use super::*;
    use crate::mages::{Action, Briefing, Mages, View};

    struct CountsBriefings(u32);

    impl Bot for CountsBriefings {
        type Game = Mages;

        fn new(_: Briefing) -> Self {
            Self(1)
        }

        fn brief_again(&mut self, _: Briefing) {
            self.0 += 1;
        }

        fn turn(&mut self, _: View) -> Action {
            Action::Pass
        }
    }

    #[test]
    fn a_bot_outlives_a_second_briefing_and_answers_only_turns() {
        let game = Mages::new(&Default::default(), 2, Seed(0)).unwrap();
        let briefing = || Message::Briefing(game.briefing(Seat(0), &Mages::FUEL));
        let mut bot = None::<CountsBriefings>;
        let messages = [briefing(), briefing(), Message::Turn(game.view(Seat(0)))];
        let replies = messages.map(|message| answer(&mut bot, &Encoding::Packed.encode::<Mages>(&message).concat()));
        assert_eq!((replies, bot.unwrap().0), ([None, None, Some(vec![0])], 2));
    }
}
