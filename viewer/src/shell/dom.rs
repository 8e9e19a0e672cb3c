//! Builds the page. Text enters it only as text nodes and attribute values, and styles only through the CSSOM.
//!
//! These calls fail only on a malformed tag, class or attribute name, and all of those are literals.

use std::fmt::Display;

use fuelpit_core::Seat;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Document, Element, FocusOptions, HtmlElement, MouseEvent, Window};

use crate::canvas::{Point, point};

pub(crate) fn window() -> Window {
    web_sys::window().expect_throw("the viewer needs a page")
}

pub(crate) fn document() -> Document {
    window().document().expect_throw("the viewer needs a page")
}

/// A handle to an element.
#[derive(Clone)]
pub(crate) struct Node(Element);

impl Node {
    pub(crate) fn of(element: &Element) -> Self {
        Self(element.clone())
    }

    /// Appends an element of the class `viewer-CLASS`.
    pub(crate) fn add(&self, tag: &'static str, class: &'static str) -> Self {
        self.adopt(&document().create_element(tag).unwrap_throw(), class)
    }

    pub(crate) fn add_svg(&self, tag: &'static str, class: &'static str) -> Self {
        self.adopt(&document().create_element_ns(Some("http://www.w3.org/2000/svg"), tag).unwrap_throw(), class)
    }

    pub(crate) fn adopt(&self, child: &Element, class: &'static str) -> Self {
        self.0.append_child(child).unwrap_throw();
        Self::of(child).set("class", format_args!("viewer-{class}"))
    }

    pub(crate) fn add_button(&self, class: &'static str) -> Self {
        self.add("button", class).set("type", "button")
    }

    /// Appends a titled box.
    pub(crate) fn add_panel(&self, class: &'static str, title: &str) -> Self {
        let panel = self.add("section", class);
        panel.flag("viewer-panel", true);
        panel.add("h2", "heading").text(title);
        panel
    }

    pub(crate) fn add_name(&self, seat: Seat, name: &str) -> Self {
        self.add("bdi", "name").show_name(seat, name)
    }

    pub(super) fn show_name(&self, seat: Seat, name: &str) -> Self {
        self.text(name).set("title", name).tint(seat)
    }

    pub(crate) fn set(&self, attribute: &'static str, value: impl Display) -> Self {
        self.set_any(attribute, &value)
    }

    /// Not generic, so that there is one copy of it.
    #[inline(never)]
    fn set_any(&self, attribute: &'static str, value: &dyn Display) -> Self {
        self.0.set_attribute(attribute, &value.to_string()).unwrap_throw();
        self.clone()
    }

    /// Replaces the contents.
    pub(crate) fn text(&self, text: impl Display) -> Self {
        self.write(&text)
    }

    #[inline(never)]
    fn write(&self, text: &dyn Display) -> Self {
        let text = text.to_string();
        // The browser would paint even the same text again.
        if self.0.child_element_count() > 0 || self.0.text_content().as_ref() != Some(&text) {
            self.0.set_text_content(Some(&text));
        }
        self.clone()
    }

    /// Moves a child to the front.
    pub(super) fn prepend(&self, child: &Self) {
        self.0.prepend_with_node_1(&child.0).unwrap_throw();
    }

    /// Without scrolling.
    pub(super) fn focus(&self) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = self.cast::<HtmlElement>().focus_with_options(&options);
    }

    pub(crate) fn clear(&self) {
        self.0.set_text_content(None);
    }

    /// Sets the custom property `--viewer-NAME`, which the style sheet turns into a colour, a size or a place.
    pub(crate) fn var(&self, name: &'static str, value: impl Display) -> Self {
        self.cast::<HtmlElement>().style().set_property(&format!("--viewer-{name}"), &value.to_string()).unwrap_throw();
        self.clone()
    }

    pub(crate) fn tint(&self, seat: Seat) -> Self {
        self.set("data-seat", seat)
    }

    pub(crate) fn flag(&self, class: &'static str, on: bool) {
        self.0.class_list().toggle_with_force(class, on).unwrap_throw();
    }

    /// Adds or removes a boolean attribute.
    pub(crate) fn toggle(&self, attribute: &'static str, on: bool) {
        self.0.toggle_attribute_with_force(attribute, on).unwrap_throw();
    }

    pub(crate) fn element(&self) -> &Element {
        &self.0
    }

    pub(crate) fn cast<T: JsCast>(&self) -> &T {
        self.0.unchecked_ref()
    }

    /// In CSS pixels.
    pub(crate) fn size(&self) -> Point {
        let area = self.0.get_bounding_client_rect();
        point(area.width(), area.height())
    }

    /// Where a pointer is, from the top left corner.
    pub(crate) fn offset_of(&self, event: &MouseEvent) -> Point {
        let area = self.0.get_bounding_client_rect();
        point(f64::from(event.client_x()) - area.left(), f64::from(event.client_y()) - area.top())
    }
}
