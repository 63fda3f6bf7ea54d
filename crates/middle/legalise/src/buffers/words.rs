//! Memory as an array of uints, or for a constant buffer, of uint4s.

use base::{HashMap, HashSet};
use ir::{Builder, Field, Module, Op, Scalar, Struct, Ty, Value};
use layout::{Layouts, Rule};

use super::offsets::{self, Memory, Place, plus, sum, times};
use super::{Integers, Root, load_words, store_half, words_of};

const UINT4: Ty = Ty::vector(Scalar::U32, 4);

struct Words {
    integers: Integers,
    /// The stride of each structured buffer. It is 0 for other memory.
    strides: HashMap<Root, u32>,
}

pub fn rewrite(module: &mut Module, roots: &HashSet<Root>, integers: Integers) {
    if roots.is_empty() {
        return;
    }
    let (mut layouts, mut strides) = (Layouts::default(), HashMap::default());
    for id in module.resources.keys().filter(|&id| roots.contains(&Root::Buffer(id))) {
        let object = module.object_of(id);
        let rule = if object.is_block() { Rule::Registers } else { Rule::Scalar };
        let stride = layouts.stride(&module.types, object.element, object.row_major, rule);
        module.resources[id].stored = Some(if object.is_block() {
            let (name, registers) =
                (module.resources[id].name.clone(), module.types.array(UINT4, (stride / 16).max(1)));
            let fields = vec![Field::new(format!("{name}_registers"), registers)];
            module.types.add_struct(Struct { name: format!("{name}_words"), fields })
        } else {
            module.types.array(Ty::UINT, 0)
        });
        strides.insert(Root::Buffer(id), if object.is_block() { 0 } else { stride.max(1) });
    }
    for id in module.globals.keys().filter(|&id| roots.contains(&Root::Global(id))) {
        let bytes = layouts.of(&module.types, module.globals[id].ty, true, Rule::Scalar).size;
        module.globals[id].ty = module.types.array(Ty::UINT, bytes.div_ceil(4));
        strides.insert(Root::Global(id), 0);
    }
    let mut it = Words { strides, integers };
    offsets::lower(module, &mut it);
    crate::each_body(module, |module, body| module.rewrite(body, |b, value| it.count_elements(b, value)));
}

impl Words {
    fn count_elements(&self, b: &mut Builder, value: Value) -> Option<Value> {
        let buffer = b.resource_of(*b.args(value).first().filter(|_| b[value].op == Op::Size)?)?;
        let stride = *self.strides.get(&Root::Buffer(buffer)).filter(|&&stride| stride > 0)?;
        b.adopt(value);
        let (words, stride) = if stride % 4 == 0 { (value, stride / 4) } else { (times(b, value, 4), stride) };
        let stride = b.uint(stride);
        Some(b.same(Op::Div, &[words, stride]))
    }

    /// A pointer to the array.
    fn array(&self, b: &mut Builder, place: &Place) -> Value {
        match Root::of(b, place.root) {
            Some(Root::Global(id)) => b.global_pointer(id),
            _ => super::typed::stored_contents(b, b.args(place.root)[0]),
        }
    }

    /// The index of the word at so many bytes past a place, and the bits below a half in it.
    fn locate(&self, b: &mut Builder, place: &Place, skipped: u32) -> (Value, Value) {
        let stride = Root::of(b, place.root).map_or(0, |root| self.strides[&root]);
        let (stride, known) = (if stride == 0 { 16 } else { stride }, place.known.wrapping_add(skipped));
        if place.computed.is_none() && stride % 4 == 0 {
            let start = place.element.map(|element| times(b, element, stride / 4));
            return (plus(b, start, known / 4), b.uint(known % 4 * 8));
        }
        let start = place.element.map(|element| times(b, element, stride));
        let start = sum(b, start, place.computed);
        let bytes = plus(b, start, known);
        super::raw::word_and_shift(b, bytes, place.ty)
    }

    fn register_word(&self, b: &mut Builder, place: &Place, skipped: u32) -> (Value, Value) {
        let (block, known) = (self.array(b, place), place.known.wrapping_add(skipped));
        let (register, word, shift) = if place.computed.is_none() {
            (plus(b, place.element, known / 16), b.uint(known % 16 / 4), b.uint(known % 4 * 8))
        } else {
            let ((index, shift), two, three) = (self.locate(b, place, skipped), b.uint(2), b.uint(3));
            (b.same(Op::Shr, &[index, two]), b.same(Op::And, &[index, three]), shift)
        };
        let registers = b.member_pointer(block, 0);
        let register = b.element(registers, register);
        let word = b.element(register, word);
        (b.load(word), shift)
    }

    fn word(&self, b: &mut Builder, place: &Place, skipped: u32) -> (Value, Value) {
        let (array, (index, shift)) = (self.array(b, place), self.locate(b, place, skipped));
        (b.element(array, index), shift)
    }
}

fn is_block(module: &Module, root: Value) -> bool {
    module.args(root).first().is_some_and(|&handle| module.object(handle).is_block())
}

impl Memory for Words {
    fn rule(&self, module: &Module, root: Value) -> Option<Rule> {
        self.strides
            .get(&Root::of(module, root)?)
            .map(|_| if is_block(module, root) { Rule::Registers } else { Rule::Scalar })
    }

    fn load(&mut self, b: &mut Builder, place: &Place) -> Value {
        load_words(b, place.ty, self.integers, |b, skipped| {
            if is_block(b, place.root) {
                return self.register_word(b, place, skipped);
            }
            let (pointer, shift) = self.word(b, place, skipped);
            (b.load(pointer), shift)
        })
    }

    fn store(&mut self, b: &mut Builder, place: &Place, value: Value) {
        for (skipped, word) in words_of(b, value, self.integers) {
            let (pointer, shift) = self.word(b, place, skipped);
            if place.ty.component().bits() == 16 { store_half(b, pointer, word, shift) } else { b.store(pointer, word) }
        }
    }

    fn address(&mut self, b: &mut Builder, place: &Place) -> Value {
        self.word(b, place, 0).0
    }
}
