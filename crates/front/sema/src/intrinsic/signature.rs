//! An intrinsic's row, written as a declaration.

use super::*;

impl Intrinsic {
    /// The result and the parameters. `T` stands for the type that the arguments share.
    pub(crate) fn signature(&self, owner: Option<Object>, element: &str) -> (String, Vec<String>) {
        if matches!(self.returns.kind, Kind::Special) {
            return ("auto".into(), vec!["...".into()]);
        }
        let required = present(&self.params[..self.params.len() - self.optional], owner).count();
        let spell = |(index, param): (usize, &Param)| {
            let mode = ["", "out ", "inout ", "inout "][param.mode as usize];
            let name = if param.slot == Slot::Plain { String::new() } else { format!(" {:?}", param.slot) };
            let text = format!("{mode}{}{}", param.type_name(owner, element), name.to_lowercase());
            if index < required { text } else { format!("[{text}]") }
        };
        (self.returns.type_name(owner, element), present(self.params, owner).enumerate().map(spell).collect())
    }
}

impl Param {
    fn type_name(&self, owner: Option<Object>, element: &str) -> String {
        let scalar = match self.kind {
            Kind::Generic | Kind::Component => "T",
            Kind::Fixed(elem) => elem.name(),
            Kind::Half => "half",
            Kind::Element => element,
            Kind::Object(_) if self.slot == Slot::Sampler => "SamplerState",
            Kind::Object(_) | Kind::Made(_) => "object",
            Kind::Struct => "struct",
            Kind::Named(name) => name,
            Kind::Void | Kind::Special => "void",
        };
        let dim = owner.and_then(Object::dim);
        let has_levels = dim.is_some_and(|dim| !dim.is_multisampled()) && !owner.is_some_and(Object::is_writable);
        let len = match self.shape {
            Shape::Shared | Shape::SharedVector if scalar != "T" => return format!("{scalar}N"),
            Shape::Shared | Shape::SharedVector => 1,
            Shape::Matrix(rows, columns) => return format!("{scalar}{rows}x{columns}"),
            Shape::Vector(len) => len,
            Shape::Axes => dim.map_or(1, Dim::axes),
            Shape::Coordinates => dim.map_or(1, Dim::coordinates),
            Shape::Location => dim.map_or(1, Dim::coordinates) + u32::from(has_levels),
        };
        if len == 1 { scalar.into() } else { format!("{scalar}{len}") }
    }
}
