use crate::names::named;
use crate::{SubType, Vec2};

/// Kinds that share a mechanism.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Archer,
    Remains,
    Loot,
    /// An area that hurts.
    Hazard,
    /// It changes how archers move.
    Surface,
    /// A solid or a platform that stays in its place.
    Block,
    /// A solid or a platform that moves.
    Mover,
    Prop,
    Portal,
    Monster,
    Boss,
    /// It circles a boss.
    Satellite,
    /// An enemy's projectile.
    Shot,
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $width:literal x $height:literal, $family:ident;)+) => {
        named! {
            pub enum Kind as "entity type" { $($(#[$doc])* $kind = $name,)+ }
        }

        impl Kind {
            pub const fn family(self) -> Family {
                match self {
                    $(Self::$kind => Family::$family,)+
                }
            }

            /// In px, unless a level or the rules give it another.
            pub const fn size(self) -> Vec2 {
                match self {
                    $(Self::$kind => Vec2::new($width, $height),)+
                }
            }
        }
    };
}

kinds! {
    /// Only in a placement, where it stands for the next player.
    Archer = "archer", 8 x 14, Archer;
    /// Only in a placement, a roster or an event. It lives as an [`Archer`](crate::Archer).
    EnemyArcher = "enemyArcher", 8 x 14, Archer;
    PlayerCorpse = "playerCorpse", 10 x 6, Remains;
    Hat = "hat", 8 x 4, Remains;
    Crown = "crown", 8 x 6, Remains;
    Item = "item", 8 x 8, Loot;
    Chest = "chest", 10 x 10, Loot;
    /// Its radius is half its size.
    Explosion = "explosion", 44 x 44, Hazard;
    /// 4 by 10 on a wall.
    Brambles = "brambles", 10 x 4, Hazard;
    Miasma = "miasma", 320 x 240, Hazard;
    /// Its height is its depth.
    Lava = "lava", 320 x 0, Hazard;
    FloorMiasma = "floorMiasma", 10 x 6, Hazard;
    SpikeBall = "spikeBall", 12 x 12, Hazard;
    /// A melee swing.
    EnemyAttack = "enemyAttack", 16 x 12, Hazard;
    /// A ring. Its radius is half its size.
    ShockCircle = "shockCircle", 0 x 0, Hazard;
    KingReaperBeam = "kingReaperBeam", 0 x 0, Hazard;
    DreadTentacle = "dreadTentacle", 10 x 60, Hazard;
    JumpPad = "jumpPad", 10 x 4, Surface;
    Ice = "ice", 10 x 2, Surface;
    Mud = "mud", 10 x 2, Surface;
    HotCoals = "hotCoals", 10 x 2, Surface;
    Tornado = "tornado", 20 x 60, Surface;
    Prism = "prism", 20 x 20, Block;
    SwitchBlock = "switchBlock", 10 x 10, Block;
    ProximityBlock = "proximityBlock", 20 x 20, Block;
    CrackedPlatform = "crackedPlatform", 10 x 4, Block;
    MoonGlassBlock = "moonGlassBlock", 10 x 10, Block;
    GhostPlatform = "ghostPlatform", 10 x 4, Block;
    CrackedWall = "crackedWall", 10 x 10, Block;
    CrumbleBlock = "crumbleBlock", 10 x 10, Block;
    CrumbleWall = "crumbleWall", 10 x 10, Block;
    GraniteBlock = "graniteBlock", 10 x 10, Block;
    FakeWall = "fakeWall", 10 x 10, Block;
    CataclysmBlock = "cataclysmBlock", 20 x 20, Block;
    ShiftBlock = "shiftBlock", 10 x 10, Mover;
    MovingPlatform = "movingPlatform", 10 x 10, Mover;
    LoopPlatform = "loopPlatform", 10 x 4, Mover;
    SensorBlock = "sensorBlock", 20 x 20, Mover;
    CyclopsFist = "cyclopsFist", 30 x 20, Mover;
    CyclopsPlatform = "cyclopsPlatform", 30 x 4, Mover;
    Icicle = "icicle", 6 x 10, Prop;
    Orb = "orb", 8 x 8, Prop;
    Lantern = "lantern", 8 x 10, Prop;
    Dummy = "dummy", 10 x 16, Prop;
    /// Only in a placement: a decoration from its position to its `to`.
    Chain = "chain", 0 x 0, Prop;
    Portal = "portal", 16 x 16, Portal;
    PurpleArcherPortal = "purpleArcherPortal", 16 x 16, Portal;
    Slime = "slime", 14 x 10, Monster;
    Cultist = "cultist", 10 x 16, Monster;
    Mole = "mole", 12 x 10, Monster;
    Worm = "worm", 10 x 8, Monster;
    Bat = "bat", 10 x 8, Monster;
    BatBomb = "batBomb", 10 x 8, Monster;
    BatSuperBomb = "batSuperBomb", 12 x 10, Monster;
    Bird = "bird", 10 x 8, Monster;
    Birdman = "birdman", 12 x 16, Monster;
    Ghost = "ghost", 12 x 14, Monster;
    FlamingSkull = "flamingSkull", 10 x 10, Monster;
    Exploder = "exploder", 12 x 12, Monster;
    EvilCrystal = "evilCrystal", 10 x 14, Monster;
    TechnoMage = "technoMage", 12 x 16, Monster;
    DreadFlower = "dreadFlower", 14 x 14, Monster;
    KingReaper = "kingReaper", 24 x 30, Boss;
    AmaranthBoss = "amaranthBoss", 30 x 30, Boss;
    DreadEye = "dreadEye", 20 x 20, Boss;
    CyclopsEye = "cyclopsEye", 20 x 20, Boss;
    CataclysmEye = "cataclysmEye", 30 x 30, Boss;
    KingReaperCrystal = "kingReaperCrystal", 8 x 12, Satellite;
    CataclysmShieldOrb = "cataclysmShieldOrb", 10 x 10, Satellite;
    /// The protocol calls it `enemyAttack`.
    CasterShot = "casterShot", 4 x 4, Shot;
    TechnoMissile = "technoMissile", 6 x 6, Shot;
    KingReaperBomb = "kingReaperBomb", 8 x 8, Shot;
    AmaranthShot = "amaranthShot", 6 x 6, Shot;
    CyclopsShot = "cyclopsShot", 8 x 8, Shot;
    CataclysmBullet = "cataclysmBullet", 4 x 4, Shot;
    CataclysmMissile = "cataclysmMissile", 8 x 8, Shot;
    CataclysmBlade = "cataclysmBlade", 20 x 20, Shot;
}

impl Kind {
    /// The sub-types that it comes in, the default first.
    pub const fn sub_types(self) -> &'static [SubType] {
        use SubType::*;
        match self {
            Self::Slime => &[Green, Blue, Red],
            Self::Cultist => &[Normal, Boss, Scythe],
            Self::EvilCrystal => &[Red, Blue, Green, Pink],
            Self::Ghost => &[Blue, Green, Fire, GreenFire],
            _ => &[],
        }
    }

    /// It stops only what comes from above.
    pub const fn is_one_way(self) -> bool {
        matches!(self, Self::CrackedPlatform | Self::GhostPlatform | Self::LoopPlatform | Self::CyclopsPlatform)
    }
}
