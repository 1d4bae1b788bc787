// Zooming and dragging. The browser does the scrolling, so wheels, touch and focus just work.

const SMALLEST = 0.1;
const LARGEST = 1.5;
const LEGIBLE = 0.7;

export class Viewport {
  #frame;
  #zoom = 1;
  #size;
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
    new ResizeObserver(() => this.#isZoomedByHand || this.#fit(LEGIBLE)).observe(frame, {
      box: "border-box", // which a scroll bar's coming and going leaves alone
    });
    frame.onwheel = (event) => {
      if (!event.ctrlKey) return; // which a pinch on a touchpad sets too
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    };
  }

  show(children, width, height) {
    this.#size = { width, height };
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.canvas.replaceChildren();
    this.#isZoomedByHand = false;
    this.#fit(LEGIBLE);
    this.canvas.append(...children);
    this.#frame.scrollTo(0, 0);
  }

  fit() {
    this.#isZoomedByHand = true;
    this.#fit(SMALLEST);
  }

  #fit(smallest) {
    const { clientWidth, clientHeight } = this.#frame;
    const whole = Math.min((clientWidth - 1) / this.#size.width, (clientHeight - 1) / this.#size.height);
    this.canvas.style.zoom = this.#zoom = Math.max(Math.min(whole, 1), smallest);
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
