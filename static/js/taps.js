// A second tap does no second thing, on any page.
//
// After a tap, an unseen shield lies under the finger for a moment, whatever the first tap puts there.
// A button with data-repeat sets the length of that moment, and may be tapped while it is pending.

const MOMENT = 400;
const REACH = 20;
const LONGEST_PAGE_LOAD = 10_000;
const TAPPED = "button, a, summary, .chip, .tick, .card";

const shield = document.createElement("div");
shield.style.cssText = `position: fixed; z-index: 99; padding: ${REACH}px; margin: -${REACH}px; border-radius: 50%;
  cursor: pointer; touch-action: manipulation; -webkit-tap-highlight-color: transparent`;
// Focus stays where the first tap left it.
shield.onmousedown = (event) => event.preventDefault();
let pressed = null;
let timer = 0;

function lower() {
  clearTimeout(timer);
  shield.remove();
  pressed = null;
}

function raise({ x, y, until }) {
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(shield);
  timer = setTimeout(lower, until - Date.now());
}

function acrossPages(use) {
  try {
    use();
  } catch {
    // With storage switched off, the shield lasts only as long as its page.
  }
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function guard(event) {
  const { target, detail: byPointer, clientX: x, clientY: y } = event;
  if (target === shield) return stop(event);
  const control = target.closest(TAPPED);
  if (!control || target.matches("textarea, select, input:not([type=checkbox]):not([type=radio])")) return;
  const { key, repeat } = control.dataset;
  if (control === pressed || (control.matches("[aria-busy=true]") && !repeat)) return stop(event);
  const moment = key ? 0 : Number(repeat ?? MOMENT);
  // A label passes its click on to its box, which is not a new tap.
  if (!byPointer && !control.matches("button")) return;
  lower();
  if (!moment) return;
  if (byPointer) {
    const tap = { x, y, until: Date.now() + moment };
    acrossPages(() => (sessionStorage.tap = JSON.stringify(tap)));
    raise(tap);
  } else {
    pressed = control;
    timer = setTimeout(lower, moment);
  }
}

/** Shows a button or a form as pending, which also keeps taps off it. */
export function busy(element, is) {
  if (is) element?.setAttribute("aria-busy", "true");
  else element?.removeAttribute("aria-busy");
}

addEventListener("click", guard, { capture: true });
addEventListener("submit", (event) => event.target.matches("[aria-busy=true]") && stop(event), { capture: true });
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && stop(event), { capture: true });
// Whoever types has moved on to the next thing.
addEventListener("input", ({ target }) => target.matches("[type=checkbox], [type=radio]") || lower());

addEventListener("htmx:before:request", ({ detail }) => busy(detail.ctx.sourceElement, true));
addEventListener("htmx:finally:request", ({ detail }) => busy(detail.ctx.sourceElement, false));

// A plain form is pending until its page is left. The load may be stopped, or the page come back by Back.
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented) return;
  busy(form, true);
  setTimeout(busy, LONGEST_PAGE_LOAD, form, false);
  addEventListener("pagehide", () => busy(form, false), { once: true });
});

// The first tap may have been on the page before this one.
acrossPages(() => {
  const last = JSON.parse(sessionStorage.tap ?? "{}");
  if (last.until > Date.now()) raise(last);
});
