//! Headless Chromium, driven with a mouse and a keyboard through its DevTools protocol on a pair of pipes.

use crate::site::Site;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

const FLAGS: &str = "--headless --remote-debugging-pipe --user-data-dir=profile --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    sent: u64,
}

impl Browser {
    /// Opens a page of the site in a window of a laptop's size.
    pub fn open(site: &Site, page: &str) -> Self {
        let sandbox = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
        // The protocol is read from descriptor 3 and written to 4.
        let script = format!("exec chromium {FLAGS} {sandbox} 3<&0 4>&1 </dev/null >/dev/null 2>&1");
        let mut process =
            site.command("sh").args(["-c", &script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (requests, replies) = (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let mut browser = Self { process, requests, replies, session: None, sent: 0 };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Runtime.enable", json!({}));
        browser.resize(1280, 720);
        browser.visit(site, page);
        browser
    }

    /// Panics if the page's own script has thrown an error.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut request = json!({"id": self.sent, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.requests.write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let reply: Value = serde_json::from_slice(bytes.strip_suffix(b"\0").expect("chromium ended")).unwrap();
            assert_ne!(reply["method"], "Runtime.exceptionThrown", "{reply}");
            if reply["id"] == self.sent {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].clone();
            }
        }
    }

    /// `$` and `$$` find the first and all of the matching elements that are drawn.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let expression = format!(
            "{{ const $$ = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
                const $ = (selector) => $$(selector)[0]; {expression} }}"
        );
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    fn settle(&mut self) {
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    }

    pub fn visit(&mut self, site: &Site, page: &str) {
        self.call("Page.navigate", json!({"url": format!("file://{}", site.path(page).display())}));
        self.await_page();
    }

    pub fn back(&mut self) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let earlier = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
        self.call("Page.navigateToHistoryEntry", json!({"entryId": earlier["id"]}));
        while self.evaluate("location.href") != earlier["url"] {}
        self.await_page();
    }

    fn await_page(&mut self) {
        while self.evaluate("document.readyState") != "complete" {}
        self.settle();
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// The text of each matching element that is drawn.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.evaluate(&format!("$$({}).map((one) => one.innerText ?? one.textContent)", json!(selector)));
        serde_json::from_value(texts).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).join("\n")
    }

    /// Whether the middle of an element is in the window, with nothing over it.
    pub fn is_in_sight(&mut self, selector: &str) -> bool {
        self.evaluate(&format!(
            "const element = $({}), box = element.getBoundingClientRect();
             element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))",
            json!(selector)
        )) == true
    }

    pub fn click(&mut self, selector: &str) {
        self.click_times(selector, 1);
    }

    pub fn click_times(&mut self, selector: &str, times: u32) {
        let middle = self.evaluate(&format!(
            "const element = $({}); element.scrollIntoView({{ block: 'nearest' }});
             const box = element.getBoundingClientRect(); ({{ x: box.x + box.width / 2, y: box.y + box.height / 2 }})",
            json!(selector)
        ));
        for count in 1..=times {
            for kind in ["mousePressed", "mouseReleased"] {
                let event =
                    json!({"type": kind, "x": middle["x"], "y": middle["y"], "button": "left", "clickCount": count});
                self.call("Input.dispatchMouseEvent", event);
            }
        }
        self.settle();
    }

    pub fn press(&mut self, key: &str) {
        let event = match key {
            "Tab" => json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": 9}),
            "Enter" => json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": 13, "text": "\r"}),
            _ => json!({"type": "keyDown", "key": key}),
        };
        self.call("Input.dispatchKeyEvent", event);
    }

    /// Types over what a text box holds.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.evaluate(&format!("const box = $({}); box.focus(); box.select()", json!(selector)));
        self.call("Input.insertText", json!({"text": text}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.requests.write_all(format!("{}\0", json!({"id": 0, "method": "Browser.close"})).as_bytes());
        _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        _ = self.process.wait();
    }
}
