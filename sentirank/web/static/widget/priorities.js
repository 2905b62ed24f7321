// A slider for each aspect.

// `weight` is what a step sets, and `upTo` the greatest weight that it stands for.
const STEPS = [
  { weight: 0, upTo: 0 },
  { weight: 0.3, upTo: 0.6 },
  { weight: 1, upTo: 1.5 },
  { weight: 3, upTo: 3 },
  { weight: 8, upTo: Infinity },
];
const USUAL_WEIGHT = 1;

class Slider {
  #word = make("span", { class: "muted", "aria-hidden": "true" });
  #unanswered = 0;
  #range;

  constructor(label, weigh) {
    const change = async () => {
      this.#unanswered += 1;
      await weigh(STEPS[this.#range.value].weight);
      this.#unanswered -= 1;
    };
    this.#range = make("input", { type: "range", min: 0, max: STEPS.length - 1, input: () => this.#describe(), change });
    this.root = make("label", { class: "slider" }, make("span", {}, label), this.#range, this.#word);
    this.show(USUAL_WEIGHT);
  }

  show(weight) {
    if (this.#unanswered) return; // an older reply must not move it from under the visitor's hand
    this.#range.value = STEPS.findIndex(({ upTo }) => weight <= upTo);
    this.#describe();
  }

  #describe() {
    this.#word.textContent = this.#range.ariaValueText = WORDS.priorities.steps[this.#range.value];
  }
}

class Priorities {
  #summary = make("summary", {}, say("priorities.title"), icon("chevron"));
  root = make("details", { class: "panel priorities", hidden: "" }, this.#summary);
  #sliders = new Map();
  #actions;

  constructor(actions) {
    this.#actions = actions;
  }

  introduce({ aspects }) {
    for (const [name, label] of Object.entries(aspects)) {
      this.#sliders.set(name, new Slider(label, (weight) => this.#actions.weigh(name, weight)));
      this.root.append(this.#sliders.get(name).root);
    }
    this.root.hidden = !this.#sliders.size;
  }

  show({ profile }) {
    this.#sliders.forEach((slider, name) => slider.show(profile.weights[name] ?? USUAL_WEIGHT));
  }
}
