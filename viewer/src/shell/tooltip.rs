use fuelpit_core::Seat;

use super::dom::Node;
use crate::canvas::Point;
use crate::painters::Inspection;

/// The facts about the piece under the pointer.
pub(super) struct Tooltip {
    node: Node,
    shown: Option<Inspection>,
}

impl Tooltip {
    pub(super) fn new(parent: &Node) -> Self {
        Self { node: parent.add("div", "tooltip").set("role", "tooltip").set("hidden", ""), shown: None }
    }

    pub(super) fn show<'a>(&mut self, inspection: Option<Inspection>, name: impl Fn(Seat) -> &'a str) {
        if inspection == self.shown {
            return;
        }
        self.node.clear();
        self.node.toggle("hidden", inspection.is_none());
        if let Some(Inspection { title, owner, facts }) = &inspection {
            self.node.add("strong", "tooltip-title").text(title);
            if let Some(seat) = *owner {
                self.node.add_name(seat, name(seat));
            }
            let list = self.node.add("dl", "facts");
            for (label, value) in facts {
                list.add("dt", "label").text(label);
                list.add("dd", "value").text(value);
            }
        }
        self.shown = inspection;
    }

    /// Beside the pointer, on the side with more room.
    pub(super) fn place(&self, pointer: Point, stage: Point) {
        self.node.var("x", pointer.x / stage.x).var("y", pointer.y / stage.y);
        self.node.flag("viewer-flipped", pointer.x > stage.x / 2.0);
    }
}
