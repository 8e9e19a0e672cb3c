//! The buttons, lists and fields beside a board, in immediate mode.
//!
//! A game's controls describe their form afresh each time. A widget that the person has just used says so as it is
//! described, so what a button shows and what it does are written in one place. `live/panel.js` draws the result.

use std::ops::RangeInclusive;

use serde::Serialize;

/// The use of a widget, which is known by its group's title and its label.
pub(crate) struct Input<'a> {
    pub(crate) group: &'a str,
    pub(crate) label: &'a str,
    /// A list's choice, or a field's number.
    pub(crate) value: u32,
}

#[derive(Default, Serialize)]
pub(crate) struct Form<'a> {
    #[serde(skip)]
    input: Option<Input<'a>>,
    /// Why the input did nothing.
    #[serde(skip)]
    pub(super) refusal: Option<String>,
    /// What to do next. Screen readers announce each change, so it should not change with every turn.
    pub(crate) prompt: String,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    title: &'static str,
    widgets: Vec<Widget>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Widget {
    Button(Button),
    List { label: String, value: u32, options: Vec<(u32, String)> },
    Number { label: String, value: u32, min: u32, max: u32 },
    Note { label: String },
}

#[derive(Default, Serialize)]
pub(crate) struct Button {
    label: String,
    note: String,
    main: bool,
    pressed: Option<bool>,
    barred: Option<String>,
}

pub(crate) fn button(label: impl Into<String>) -> Button {
    Button { label: label.into(), ..Button::default() }
}

impl Button {
    /// A second line, for what changes from turn to turn.
    pub(crate) fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// Marks it as the obvious thing to do.
    pub(crate) fn main(self, main: bool) -> Self {
        Self { main, ..self }
    }

    /// Makes it a switch.
    pub(crate) fn pressed(self, is_on: bool) -> Self {
        Self { pressed: Some(is_on), ..self }
    }

    /// With a reason, it is dimmed, and a press only gives that reason.
    pub(crate) fn barred(self, reason: Option<String>) -> Self {
        Self { barred: reason, ..self }
    }
}

impl<'a> Form<'a> {
    pub(crate) fn given(input: Input<'a>) -> Self {
        Self { input: Some(input), ..Self::default() }
    }

    /// Holds the widgets that follow.
    pub(crate) fn group(&mut self, title: &'static str) {
        self.groups.push(Group { title, widgets: Vec::new() });
    }

    /// Whether it was pressed.
    pub(crate) fn button(&mut self, button: Button) -> bool {
        let was_pressed = self.take(&button.label).is_some();
        if was_pressed {
            self.refusal.clone_from(&button.barred);
        }
        let is_allowed = button.barred.is_none();
        self.add(Widget::Button(button));
        was_pressed && is_allowed
    }

    /// The option that was chosen, if any.
    pub(crate) fn list(&mut self, label: &str, value: u32, options: Vec<(u32, String)>) -> Option<u32> {
        let chosen = self.take(label).filter(|chosen| options.iter().any(|(option, _)| option == chosen));
        self.add(Widget::List { label: label.to_owned(), value, options });
        chosen
    }

    /// The number that was typed, if any, brought within the range.
    pub(crate) fn number(&mut self, label: &str, value: u32, range: RangeInclusive<u32>) -> Option<u32> {
        let (min, max) = range.into_inner();
        self.add(Widget::Number { label: label.to_owned(), value, min, max });
        self.take(label).map(|typed| typed.min(max).max(min))
    }

    pub(crate) fn note(&mut self, label: String) {
        self.add(Widget::Note { label });
    }

    /// Tells the person why the press of a button came to nothing, if it did.
    pub(crate) fn attempt(&mut self, result: Result<(), String>) {
        self.refusal = result.err();
    }

    fn take(&mut self, label: &str) -> Option<u32> {
        let group = self.groups.last()?.title;
        self.input.take_if(|input| input.group == group && input.label == label).map(|input| input.value)
    }

    fn add(&mut self, widget: Widget) {
        if let Some(group) = self.groups.last_mut() {
            group.widgets.push(widget);
        }
    }
}

#[cfg(test)]
impl<'a> Form<'a> {
    /// Uses one widget of a form, which must have it, and returns the refusal.
    pub(crate) fn try_out(group: &'a str, label: &'a str, value: u32, fill: impl FnOnce(&mut Self)) -> Option<String> {
        let mut form = Self::given(Input { group, label, value });
        fill(&mut form);
        assert!(form.input.is_none(), "there is no {label} under {group}");
        form.refusal
    }
}
