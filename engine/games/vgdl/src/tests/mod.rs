//! Small games whose outcomes can be worked out by hand from the language's rules.

mod building;
mod butterflies;
mod classes;
mod dialects;
mod effects;
mod endings;
mod mistakes;
mod protocol;
mod runaways;
mod simultaneous;

use crate::{Action, Dice, Rules, Sprite, State, World};

/// A game in shorthand: `;` parts lines, a block is 10 pixels, and a type with a one-letter name is mapped to it.
#[derive(Clone, Copy, Default)]
struct Sketch<'a> {
    header: &'a str,
    sprites: &'a str,
    rules: &'a str,
    ends: &'a str,
}

fn sketch<'a>(sprites: &'a str, rules: &'a str) -> Sketch<'a> {
    Sketch { sprites, rules, ..Sketch::default() }
}

impl Sketch<'_> {
    fn text(&self) -> String {
        let lines = |text: &str| text.replace("; ", "\n");
        let names = self.sprites.split("; ").filter_map(|line| line.split_whitespace().next());
        let mapping: String = names.filter(|name| name.len() == 1).map(|name| format!("{name} > {name}\n")).collect();
        let block = if self.header.contains("rubenvereecken") { "block_size" } else { "square_size" };
        format!(
            "BasicGame {block}=10 {}\nSpriteSet\n{}\nInteractionSet\n{}\nTerminationSet\n{}\nLevelMapping\n{mapping}",
            self.header,
            lines(self.sprites),
            lines(self.rules),
            lines(self.ends),
        )
    }

    /// `/` parts the level's rows.
    fn start(&self, level: &str) -> State {
        let checked = Rules::check(&self.text(), Default::default());
        assert_eq!(checked.diagnostics, []);
        World::new(checked.result.unwrap(), &level.replace('/', "\n")).unwrap().start(Dice::java(1))
    }

    /// `/` also parts the players' actions.
    fn play(&self, level: &str, actions: &str) -> State {
        self.start(level).after(actions)
    }
}

impl State {
    fn after(mut self, actions: &str) -> Self {
        let scripts: Vec<&str> = actions.split('/').collect();
        for tick in 0..scripts[0].len() {
            self.advance(&scripts.iter().map(|script| script[tick..=tick].parse().unwrap()).collect::<Vec<Action>>());
        }
        self
    }

    fn all(&self, name: &str) -> Vec<Sprite> {
        self.sprites_of(self.rules().kind(name).unwrap()).copied().collect()
    }

    fn places(&self, name: &str) -> Vec<[i32; 2]> {
        self.all(name).iter().map(|sprite| sprite.position.into()).collect()
    }

    fn number(&self, name: &str) -> usize {
        self.all(name).len()
    }

    fn score(&self) -> i64 {
        self.players()[0].score
    }

    fn wins(&self) -> Vec<Option<bool>> {
        self.players().iter().map(|player| player.won).collect()
    }

    /// What the first avatar holds, in the order of the types.
    fn holdings(&self) -> Vec<i32> {
        self.resources(self.avatar(0).unwrap()).map(|(_, units)| units).collect()
    }
}
