import { render } from "preact";
import { App } from "./App";
import { ignoreSecondClicks } from "./clicks";
import "./dropping";

ignoreSecondClicks(window);

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}
