import type { storeWording as english } from '../store.ts';

export const storeWording: typeof english = {
  'disk-full': () =>
    '空间不足，无法保存。之前保存的内容不受影响。请释放磁盘空间，或删除不再需要的训练记录和模型后重试。',
  'storage-failed': ({ reason }) =>
    `无法使用浏览器存储（${reason}）。请允许此网站存储数据，退出无痕模式，然后刷新。`,
  'newer-format': ({ key, version }) =>
    `“${key}”由更新版本的 Tagsmith 保存（格式 ${version}），未作改动。请升级 Tagsmith 后再打开。`,
  'damaged-record': ({ key }) => `已保存的“${key}”不完整，请删除后重新创建。`,
  deleted: ({ what }) =>
    `此浏览器中已没有这个${what === 'run' ? '训练记录' : '模型'}，请另选一个。`,
  'model-in-use': ({ run }) => `未完成的训练“${run}”还需要此模型。请先完成或删除该训练。`,
  'run-busy': () => '另一个标签页正在进行这次训练，请先在那里暂停。',
  'insecure-page': () =>
    '浏览器只允许在安全页面中训练。请通过 https:// 或 localhost 打开 Tagsmith。',
  'sample-missing': () => '无法获取示例。请确认页面服务仍在运行，然后重试。',
  'worker-died': () =>
    '页面的后台线程已停止，可能是内存不足。请关闭其他标签页后重试，训练会从最近的检查点继续。',
  'gpu-gone': () => 'GPU 连接已丢失且没有恢复。请重启浏览器，训练会从最近的检查点继续。',
  recovered: () => 'GPU 或页面的后台线程出现故障，训练已自动回到最近的检查点。',
  'other-tabs-open': () => '另一个标签页也打开了 Tagsmith，更新可能影响它。请先关闭那个标签页。',
  'worker-failed': () => '页面的后台线程无法启动。请确认页面服务仍在运行，然后刷新。',
};
