//! Records a canvas with `MediaRecorder`. WebCodecs would be quicker, but does not exist over plain HTTP.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::js_sys::Reflect;
use web_sys::{BlobEvent, Event, HtmlCanvasElement, HtmlElement, MediaRecorder, MediaRecorderOptions, Url};

use crate::shell::dom::{Node, document, window};
use crate::shell::listeners::Listeners;

/// Media types and their extensions. More programs play the first, and more browsers can write the second.
const FORMATS: [(&str, &str); 3] = [("video/mp4;codecs=avc1", "mp4"), ("video/webm", "webm"), ("video/mp4", "mp4")];
const BITS_PER_SECOND: u32 = 6_000_000;

pub(super) fn format() -> Option<(&'static str, &'static str)> {
    let exists = Reflect::has(&window(), &"MediaRecorder".into()) == Ok(true);
    FORMATS.into_iter().find(|(kind, _)| exists && MediaRecorder::is_type_supported(kind))
}

pub(super) struct Camcorder {
    recorder: MediaRecorder,
    /// The address of the finished file.
    saved: Rc<Cell<Option<String>>>,
    _listeners: Listeners,
}

impl Camcorder {
    /// When it has stopped, the browser saves the file, and `status` links to it.
    pub(super) fn start(canvas: &HtmlCanvasElement, name: &str, status: &Node) -> Option<Self> {
        let (kind, extension) = format()?;
        let options = MediaRecorderOptions::new();
        options.set_mime_type(kind);
        options.set_video_bits_per_second(BITS_PER_SECOND);
        let stream = canvas.capture_stream().ok()?;
        let recorder = MediaRecorder::new_with_media_stream_and_media_recorder_options(&stream, &options).ok()?;

        let (mut listeners, saved) = (Listeners::default(), Rc::new(Cell::new(None)));
        let (name, status, slot) = (format!("{name}.{extension}"), status.clone(), saved.clone());
        listeners.on(&recorder, "dataavailable", move |event: &BlobEvent| slot.set(save(event, &name, &status)));
        // A hidden tab gets no frames, so the clip would stand still.
        let running = recorder.clone();
        listeners.on(&document(), "visibilitychange", move |_: &Event| {
            let _ = if document().hidden() { running.pause() } else { running.resume() };
        });
        recorder.start().ok()?;
        Some(Self { recorder, saved, _listeners: listeners })
    }

    pub(super) fn stop(&self) {
        let _ = self.recorder.stop();
    }
}

impl Drop for Camcorder {
    fn drop(&mut self) {
        self.stop();
        if let Some(address) = self.saved.take() {
            let _ = Url::revoke_object_url(&address);
        }
    }
}

fn save(event: &BlobEvent, name: &str, status: &Node) -> Option<String> {
    let video = event.data().filter(|video| video.size() > 0.0);
    let Some(address) = video.and_then(|video| Url::create_object_url_with_blob(&video).ok()) else {
        status.text("This browser recorded nothing. Try a longer clip.");
        return None;
    };
    let link = status.text("The clip is ready: ").add("a", "link").text(name);
    link.set("href", &address).set("download", name).cast::<HtmlElement>().click();
    Some(address)
}
