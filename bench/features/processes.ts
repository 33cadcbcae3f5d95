// What this process's children use, as Linux reports it.
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

/** The fields of /proc/ID/stat that follow the name, or none if the process has just ended. */
function statOf(id: string): number[] {
  try {
    return readFileSync(`/proc/${id}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
  } catch {
    return [];
  }
}

/** Of all descendants, running or ended. */
export function cpuSeconds(): number {
  const stats = readdirSync('/proc')
    .filter(Number)
    .map((id) => ({ id: Number(id), fields: statOf(id) }));
  const ticksBelow = ({ id, fields }: (typeof stats)[number]): number =>
    stats
      .filter((child) => child.fields[1] === id)
      .reduce(
        (sum, child) => sum + child.fields[11] + child.fields[12] + ticksBelow(child),
        fields[13] + fields[14],
      );
  return ticksBelow(stats.find(({ id }) => id === process.pid)!) / TICKS_A_SECOND;
}

/** Pages that processes share are counted once, as their own peaks are added up. */
export function peakBytesOf(processes: { id: number }[]): number {
  const peaks = processes.map(({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, 'utf8');
    const [peak, shared] = ['VmHWM', 'RssFile'].map((field) =>
      parseInt(status.split(`${field}:`)[1]),
    );
    return { own: peak - shared, shared };
  });
  const own = peaks.reduce((sum, peak) => sum + peak.own, 0);
  return 1024 * (own + Math.max(...peaks.map(({ shared }) => shared)));
}
