//! The troop counts, and each empire's flag.

use std::collections::BTreeMap;

use super::{Frame, art, color_of};
use crate::canvas::{Color, point};
use crate::sorting::sort_by_number;

impl Frame<'_> {
    /// Most countries hold one troop or none, so those counts are small and plain, and the armies stand out.
    pub(super) fn garrisons(&self) {
        let (view, em) = (self.scene.after().position(), self.sizes.em);
        // A browser renders the digits anew for each size that it has not seen.
        let stepped = |ems: f64| (ems * 10.0).round() / 10.0 * em;
        let mut countries: Vec<_> = self.atlas.within(self.pen.viewport().area.grown(2.0 * em)).collect();
        sort_by_number(&mut countries, |&(country, _)| view.troops(country).into());
        for (country, territory) in countries {
            let (at, owner) = (territory.capital, view.owner(country));
            match view.troops(country) {
                0 if owner.is_none() => {}
                troops @ (0 | 1) => {
                    let height = stepped((territory.room * 1.7 / em).clamp(0.7, 0.9));
                    // Where the country is a speck, its number would hide whose it is.
                    if territory.room.max(self.atlas.usual_room * 0.6) > height * 0.4 {
                        let color = if troops == 0 { color_of(owner).lighter(0.3) } else { Color::WHITE };
                        self.pen.text(&troops.to_string(), at, height, color);
                    }
                }
                troops => {
                    let height = stepped((0.85 + 0.2 * f64::from(troops).log10()).min(1.3));
                    art::counter(self.pen, at, height, troops, color_of(owner));
                }
            }
        }
        self.flags();
    }

    /// A seat's number flies over the roomiest of its countries.
    fn flags(&self) {
        let (view, em) = (self.scene.after().position(), self.sizes.em);
        let mut roomiest = BTreeMap::new();
        for (country, territory) in self.atlas.iter() {
            let Some(seat) = view.owner(country) else { continue };
            let best = roomiest.entry(seat).or_insert(territory);
            if territory.room > best.room {
                *best = territory;
            }
        }
        for (seat, territory) in roomiest {
            self.pen.badge(seat, territory.capital - point(0.0, em * 1.5), em * 1.15);
        }
    }
}
