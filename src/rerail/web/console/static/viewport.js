// Zooming and dragging. The browser does the scrolling, so wheels, touch and focus just work.

const SMALLEST = 0.1;
const LARGEST = 1.5;
const LEGIBLE = 0.85;

export class Viewport {
  #frame;
  #zoom = 1;
  #width = 1;
  #isZoomedByHand = false;

  constructor(frame) {
    this.#frame = frame;
    this.canvas = frame.firstElementChild;
    frame.onpointerdown = ({ target, pointerId, pointerType }) => {
      if (pointerType === "mouse" && !target.closest("button")) frame.setPointerCapture(pointerId);
    };
    frame.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (frame.hasPointerCapture(pointerId)) frame.scrollBy(-movementX, -movementY);
    };
    new ResizeObserver(() => this.#isZoomedByHand || this.#fitAcross()).observe(frame, {
      box: "border-box", // which a scroll bar's coming and going leaves alone
    });
    frame.onwheel = (event) => {
      if (!event.ctrlKey) return; // which a pinch on a touchpad sets too
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    };
  }

  /** How wide a drawing may be, and still show whole. */
  get room() {
    return this.#frame.clientWidth;
  }

  /** `width` is that of the widest child. What is in view stays, unless it is a new drawing. */
  show(children, width, isNew) {
    const { scrollLeft, scrollTop } = this.#frame;
    this.#width = width;
    if (isNew) this.#isZoomedByHand = false;
    if (!this.#isZoomedByHand) this.#fitAcross();
    this.canvas.replaceChildren(...children);
    this.#frame.scrollTo(isNew ? 0 : scrollLeft, isNew ? 0 : scrollTop);
  }

  /** Scroll only if it is out of view. */
  reveal(element) {
    const [box, frame] = [element, this.#frame].map((it) => it.getBoundingClientRect());
    const axis = (start, end) => (box[start] < frame[start] || box[end] > frame[end] ? (box[start] + box[end] - frame[start] - frame[end]) / 2 : 0);
    this.#frame.scrollBy(axis("left", "right"), axis("top", "bottom"));
  }

  fit() {
    const { clientWidth, clientHeight } = this.#frame;
    const height = this.canvas.getBoundingClientRect().height / this.#zoom;
    this.#isZoomedByHand = true;
    this.#zoomTo(Math.min((clientWidth - 1) / this.#width, (clientHeight - 1) / height), SMALLEST);
  }

  #fitAcross() {
    this.#zoomTo((this.#frame.clientWidth - 1) / this.#width, LEGIBLE);
  }

  #zoomTo(zoom, smallest) {
    this.canvas.style.zoom = this.#zoom = Math.max(Math.min(zoom, 1), smallest);
  }

  /** About the middle of what is in view. */
  zoomBy(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#frame;
    const zoom = Math.min(Math.max(this.#zoom * factor, SMALLEST), LARGEST);
    const kept = (start, length) => ((start + length / 2) * zoom) / this.#zoom - length / 2;
    this.canvas.style.zoom = zoom;
    this.#frame.scrollTo(kept(scrollLeft, clientWidth), kept(scrollTop, clientHeight));
    this.#zoom = zoom;
    this.#isZoomedByHand = true;
  }
}
