"""Drives a local page in headless Chromium, through the DevTools protocol on a pair of pipes."""

import base64
import json
import subprocess

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--no-sandbox", "--hide-scrollbars", "--window-size=1400,1000"]
CTRL = 2


class Browser:
    def __init__(self, profile):
        # Chromium takes commands on descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *FLAGS, "--remote-debugging-pipe",
             f"--user-data-dir={profile}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session, self.unread, self.errors = {}, b"", []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Page.enable")
        self.call("Runtime.enable")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()

    def wait(self, is_wanted):
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read1()
                assert more, "Chromium has gone"
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
            if is_wanted(message):
                return message

    def call(self, method, **params):
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode())
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        return self.wait(lambda message: "id" in message)["result"]

    def open(self, path):
        self.call("Page.navigate", url=path.as_uri())
        self.wait(lambda message: message.get("method") == "Page.loadEventFired")

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def middle(self, selector):
        box = self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def mouse(self, kind, point, **more):
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=point[0], y=point[1], **more)

    def click(self, point):
        self.drag(point)

    def drag(self, *path):
        self.mouse("Pressed", path[0], button="left", buttons=1, clickCount=1)
        for point in path[1:]:
            self.mouse("Moved", point, button="left", buttons=1)
        self.mouse("Released", path[-1], button="left", clickCount=1)

    def wheel(self, point, distance, modifiers=CTRL):
        self.mouse("Wheel", point, deltaX=0, deltaY=distance, modifiers=modifiers)

    def search(self, text):
        self.value("document.querySelector('input').select()")
        self.call("Input.insertText", text=text)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
