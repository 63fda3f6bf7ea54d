//! Statements in which the lanes meet. They stand where every lane runs, and leave group-shared memory free of races.

use super::{Feature, Generator};

pub const DECLARATIONS: &str = "\
StructuredBuffer<uint> tables[4] : register(t3);
struct Tally { uint owner, count; uint2 pair; };
groupshared Tally tally;
groupshared uint slots[8];
void put(inout uint to[8], uint value) { to[lane] = value; }
void relay(inout uint to[8], uint value) { put(to, value); }
uint rotate(inout uint all[8], uint by) { GroupMemoryBarrierWithGroupSync(); return all[(lane + by) % 8]; }
void claim(inout Tally it, uint value) { if (lane == 2) it.owner = value; if (lane == 5) it.pair.y = value; }
uint lookUp(uint which, uint at) { for (;;) { uint first = WaveReadLaneFirst(which); if (first == which) return tables[first][at]; } }
";

/// Each `$` is a uint, and `#` a new name.
const PATTERNS: &[&str] = &[
    "put(slots, $); SYNC hash = hash * 31 + slots[(lane + $) % 8]; SYNC",
    "relay(slots, $); hash = hash * 31 + rotate(slots, $); SYNC",
    "if (lane == 0) tally = (Tally)0; SYNC claim(tally, $); InterlockedAdd(tally.count, $); SYNC \
     hash = hash * 31 + tally.owner + tally.count + tally.pair.y; SYNC",
    "uint # = $ % 4; for (;;) { uint first = WaveReadLaneFirst(#); \
     if (first == #) { hash = hash * 31 + tables[first][$ % 8]; break; } }",
    "uint # = $ % 4; [loop] while (true) { uint first = WaveReadLaneFirst(#); if (first != #) continue; \
     hash = hash * 31 + tables[first][lane] + WaveActiveCountBits(true); break; }",
    "hash = hash * 31 + lookUp($ % 4, $ % 8);",
    "uint # = NonUniformResourceIndex($); for (uint k = 0; k < 9; k++) # = (# ^ $) + k; \
     hash = hash * 31 + tables[# % 4][lane];",
    "StructuredBuffer<uint> # = tables[1]; if ($ & 1) # = tables[NonUniformResourceIndex($ % 4)]; \
     hash = hash * 31 + #[lane];",
    // 2^24 + 1 rounds back to 2^24, unless a driver reassociates the sum.
    "float # = ($ & 1) * 2 + 16777216.0, #small = min($ | 1, 1); precise float #side = 5; \
     [branch] if ((# + #small) - # == #small) #side = $ & 3; hash = hash * 31 + uint(#side);",
];

/// The words by which a pattern shows that it needs a feature.
const SIGNS: &[(&str, Feature)] =
    &[("Wave", Feature::Waves), ("lookUp", Feature::Waves), ("precise", Feature::Precise)];

impl Generator {
    pub fn group_statement(&mut self) {
        let is_lacking = |pattern: &str| SIGNS.iter().any(|it| pattern.contains(it.0) && self.without.contains(&it.1));
        let possible: Vec<_> = PATTERNS.iter().copied().filter(|pattern| !is_lacking(pattern)).collect();
        let (pattern, name) = (self.one_of(&possible), self.name());
        self.line_of(&pattern.replace('#', &name).replace("SYNC", "GroupMemoryBarrierWithGroupSync();"));
    }
}
