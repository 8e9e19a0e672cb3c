//! What each class of avatar does with an action.

use super::Tick;
use super::edit::{Birth, Edit, Quantity};
use super::updates::Actor;
use crate::state::{Handle, pixels};
use crate::{Action, Aim, Class, Direction, Kind, Steering, Weapon};

impl Tick<'_> {
    /// A player's avatar, if it can act.
    #[inline]
    pub(super) fn acting_avatar(&self, player: usize) -> Option<Handle> {
        self.board.avatar(player).filter(|&avatar| !self.board[avatar].disabled)
    }

    pub(super) fn update_avatar(&mut self, player: usize, handle: Handle) {
        let action = self.board.players[player].last_action;
        self.act(handle, |tick, me| {
            let Class::Avatar(avatar) = &me.definition.class else { return };
            tick.steer(me, avatar.steering, action.direction());
            if let Some(weapon) = &avatar.weapon {
                tick.shoot(me, weapon, action);
            }
        });
    }

    fn steer(&mut self, me: &mut Actor, steering: Steering, direction: Direction) {
        match steering {
            Steering::None => {}
            Steering::Free | Steering::Horizontal | Steering::Vertical => _ = me.walk(direction),
            Steering::Oriented => {
                if me.walk(direction) {
                    me.sprite.facing = me.sprite.heading();
                }
            }
            Steering::Ignored => self.drift(me),
            Steering::Ongoing => {
                if direction != Direction::NONE {
                    me.sprite.facing = direction;
                }
                self.drift(me);
            }
            Steering::Trailing(trail) => {
                if direction != Direction::NONE && direction != -me.sprite.facing {
                    me.sprite.facing = direction;
                }
                self.drift(me);
                if !me.sprite.position.overlaps(me.sprite.last, self.block) {
                    self.create(Birth::of(trail, me.sprite.last));
                }
            }
            Steering::Rotating { flips, noise } => {
                let slips = noise > 0.0 && direction != Direction::NONE && self.dice.chance(4.0 * noise);
                let (sprite, stride) = (&mut me.sprite, pixels(1.0, self.block));
                match if slips { self.draw_direction() } else { direction } {
                    Direction::UP => _ = sprite.step(me.definition, sprite.facing, stride),
                    Direction::DOWN if flips => sprite.facing = -sprite.facing,
                    Direction::DOWN => _ = sprite.step(me.definition, -sprite.facing, stride),
                    Direction::LEFT => sprite.facing = sprite.facing.turned_left(),
                    Direction::RIGHT => sprite.facing = -sprite.facing.turned_left(),
                    _ => {}
                }
            }
        }
    }

    fn shoot(&mut self, me: &Actor, weapon: &Weapon, action: Action) {
        const BY_ENTRY: [Action; 5] = [Action::Left, Action::Up, Action::Right, Action::Down, Action::Use];
        let is_chosen = |entry: usize| match weapon.aim {
            Aim::ByAction => BY_ENTRY.get(entry) == Some(&action),
            _ => action == Action::Use,
        };
        let has_ammo = |ammo: Option<Kind>| ammo.is_none_or(|it| self.board.holding(&me.sprite, it) > weapon.reserve);
        let mut shots = weapon.shots.iter().enumerate();
        let Some((_, &(kind, ammo))) = shots.find(|&(entry, &(_, ammo))| is_chosen(entry) && has_ammo(ammo)) else {
            return;
        };

        let mut fired = false;
        for &way in if weapon.aim == Aim::AllRound { &Direction::ALL } else { std::slice::from_ref(&me.sprite.facing) }
        {
            let ahead = weapon.aim != Aim::OnItself;
            let at = me.sprite.position.moved(way, if ahead { self.block } else { 0 });
            let facing = (ahead && self.rules[kind].oriented).then_some(way);
            fired |= self.create(Birth { kind, at, facing, shot: true });
        }
        if let (true, Some(ammo)) = (fired, ammo) {
            self.edit(Edit::Add(me.handle, Quantity::Resource(ammo), -f64::from(weapon.cost)));
        }
    }
}
