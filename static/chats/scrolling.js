// Follows the conversation as it grows, unless the reader has scrolled up.
const NEAR = 40;

export function follow(scroller, content, latestButton) {
  let isFollowing = true;
  let lastTop = 0;

  function toEnd() {
    isFollowing = true;
    latestButton.hidden = true;
    scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  function look() {
    const { scrollHeight, scrollTop, clientHeight } = scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR) isFollowing = true;
    else if (scrollTop < lastTop) isFollowing = false;
    lastTop = scrollTop;
    latestButton.hidden = isFollowing;
  }

  scroller.addEventListener("scroll", look, { passive: true });
  latestButton.addEventListener("click", toEnd);
  const sizes = new ResizeObserver(() => {
    look();
    if (isFollowing) toEnd();
  });
  sizes.observe(content);
  sizes.observe(scroller);
  toEnd();
  return toEnd;
}
