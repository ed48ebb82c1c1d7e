// Rectangles, each with `x`, `y`, `width` and `height`. A point is one without a size.

/** The part `shares` of a rectangle. */
export function part({ x, y, width, height }, shares) {
  return {
    x: x + shares.x * width,
    y: y + shares.y * height,
    width: shares.width * width,
    height: shares.height * height,
  };
}

/** Which shares of `whole` a rectangle or a point takes. */
export function sharesOf(whole, { x, y, width = 0, height = 0 }) {
  return {
    x: (x - whole.x) / whole.width,
    y: (y - whole.y) / whole.height,
    width: width / whole.width,
    height: height / whole.height,
  };
}

export function contains(whole, point) {
  const { x, y } = sharesOf(whole, point);
  return x >= 0 && x < 1 && y >= 0 && y < 1;
}

export const squareOf = ({ row, col }) => ({ x: col, y: row, width: 1, height: 1 });

export function cornersOf({ x, y, width, height }) {
  return [[0, 0], [1, 0], [1, 1], [0, 1]].map(([right, down]) => ({ x: x + right * width, y: y + down * height }));
}
