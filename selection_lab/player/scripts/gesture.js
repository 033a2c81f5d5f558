// A hand that moves something sideways. A finger must first show that it does not mean to scroll.

const SLOP = 8; // pixels that a finger may wander and still have tapped

/** Call `move` with each event of the gesture that starts with `down`, and `end` after it. */
export function followHand(down, move, end) {
  const done = new AbortController();
  let isMoving = down.pointerType !== "touch";
  const travel = (event) => [event.clientX - down.clientX, event.clientY - down.clientY].map(Math.abs);
  function on(type, act) {
    addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), done);
  }
  function finish() {
    done.abort();
    end();
  }
  on("pointermove", (event) => {
    const [across, along] = travel(event);
    isMoving ||= across > SLOP && across > along;
    if (isMoving) move(event);
  });
  on("pointerup", (event) => {
    if (!isMoving && Math.max(...travel(event)) <= SLOP) move(event);
    finish();
  });
  on("pointercancel", finish);
  if (isMoving) move(down);
}
