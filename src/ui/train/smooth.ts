export type Point = [step: number, value: number];

const MOST_POINTS = 120;

/** Losses averaged in groups: single steps are too noisy to read, and too many to draw. */
export function smoothed(losses: number[], steps: number): Point[] {
  const width = Math.max(1, Math.ceil(steps / MOST_POINTS));
  const points: Point[] = [];
  for (let start = 0; start < losses.length; start += width) {
    const group = losses.slice(start, start + width);
    points.push([start + group.length, group.reduce((a, b) => a + b) / group.length]);
  }
  return points;
}
