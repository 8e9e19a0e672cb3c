use crate::ArrowType;
use crate::names::named;

named! {
    pub enum ItemType as "item" {
        ArrowNormal = "arrowNormal",
        ArrowBomb = "arrowBomb",
        ArrowSuperBomb = "arrowSuperBomb",
        ArrowLaser = "arrowLaser",
        ArrowBramble = "arrowBramble",
        ArrowDrill = "arrowDrill",
        ArrowBolt = "arrowBolt",
        ArrowFeather = "arrowFeather",
        ArrowTrigger = "arrowTrigger",
        ArrowPrism = "arrowPrism",
        ArrowToy = "arrowToy",
        Shield = "shield",
        Wings = "wings",
        SpeedBoots = "speedBoots",
        Mirror = "mirror",
        Bomb = "bomb",
        OrbDark = "orbDark",
        OrbTime = "orbTime",
        OrbLava = "orbLava",
        OrbSpace = "orbSpace",
        OrbChaos = "orbChaos",
    }
}

impl ItemType {
    /// The type of arrow that it gives, if it gives any.
    pub fn arrow_type(self) -> Option<ArrowType> {
        // The bundles come first, in the order of their arrows.
        ArrowType::ALL.get(self as usize).copied()
    }
}

named! {
    pub enum ChestType as "chest type" {
        Normal = "normal",
        Large = "large",
        Special = "special",
        AutoOpen = "autoOpen",
        Bottomless = "bottomless",
    }
}
