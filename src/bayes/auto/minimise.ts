/** A smooth convex function: returns its value and fills in its gradient. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const MEMORY = 12;
const MAX_STEPS = 200;
const TOLERANCE = 1e-5;

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

function addScaled(into: Float64Array, factor: number, from: Float64Array): void {
  for (let at = 0; at < into.length; at++) into[at] += factor * from[at];
}

interface Step {
  moved: Float64Array;
  gradientChange: Float64Array;
}

/** The gradient times an estimate of the inverse Hessian, over the free variables (Nocedal's two loops). */
function newtonStep(gradient: Float64Array, history: Step[], curvature: Float64Array, isFree: boolean[]): Float64Array {
  const free = (vector: Float64Array): Float64Array => vector.map((value, at) => (isFree[at] ? value : 0));
  const steps = history
    .map(({ moved, gradientChange }) => ({ moved: free(moved), gradientChange: free(gradientChange) }))
    .filter(({ moved, gradientChange }) => dot(moved, gradientChange) > 1e-12);
  const result = free(gradient);
  const shares = steps.map(() => 0);
  for (let at = steps.length - 1; at >= 0; at--) {
    const { moved, gradientChange } = steps[at];
    shares[at] = dot(moved, result) / dot(moved, gradientChange);
    addScaled(result, -shares[at], gradientChange);
  }
  const last = steps.at(-1);
  const scaledChange = last?.gradientChange.map((change, at) => change / curvature[at]);
  const scale = last ? dot(last.moved, last.gradientChange) / dot(last.gradientChange, scaledChange!) : 1;
  result.forEach((value, at) => (result[at] = (scale * value) / curvature[at]));
  steps.forEach(({ moved, gradientChange }, at) => {
    addScaled(result, shares[at] - dot(gradientChange, result) / dot(moved, gradientChange), moved);
  });
  return result;
}

/**
 * Projected L-BFGS. The first `bounded` variables stay at 0 or above.
 * `curvature` is a rough diagonal of the Hessian, which puts the variables on one scale.
 */
export function minimise(
  objective: Objective,
  start: Float64Array,
  bounded: number,
  curvature: Float64Array,
): Float64Array {
  let point = start;
  let gradient = new Float64Array(point.length);
  let value = objective(point, gradient);
  const history: Step[] = [];
  for (let step = 0, slowSteps = 0; step < MAX_STEPS && slowSteps < 2; step++) {
    const isFree = Array.from(point, (position, at) => at >= bounded || position > 0 || gradient[at] < 0);
    const downhill = newtonStep(gradient, history, curvature, isFree);
    const nextGradient = new Float64Array(point.length);
    let next = point;
    let nextValue = Infinity;
    for (let length = 1; length > 1e-9 && !(nextValue < value); length /= 3) {
      next = point.map((position, at) => Math.max(at < bounded ? 0 : -Infinity, position - length * downhill[at]));
      nextValue = objective(next, nextGradient);
    }
    if (!(nextValue < value)) {
      // A bound can spoil a remembered direction; the plain gradient's failure means the minimum.
      if (history.splice(0).length === 0) break;
      continue;
    }
    history.push({
      moved: next.map((position, at) => position - point[at]),
      gradientChange: nextGradient.map((slope, at) => slope - gradient[at]),
    });
    if (history.length > MEMORY) history.shift();
    slowSteps = value - nextValue < TOLERANCE * nextValue ? slowSteps + 1 : 0;
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}
