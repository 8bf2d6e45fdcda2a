// A player's hit on a foe starts from the damage type that they last dealt.

import { stored } from "../js/stored.js";

const dealt = stored("type");
const types = () => document.querySelector("#panel .keypad")?.elements.type;

document.addEventListener("sent", ({ target }) => target.closest("#panel") && dealt.set(types().value));
document.addEventListener("htmx:after:swap", () => types() && dealt.get() && (types().value = dealt.get()));
