#!/usr/bin/env bash
# Packs the built benchmark with everything that a bare Linux GPU server lacks but its driver.
set -euo pipefail
LIMIT_BYTES=45000000
# The Vulkan loader, and what NVIDIA's driver asks for even without a display.
LIBRARIES=(libvulkan.so.1 libEGL.so.1 libGL.so.1 libGLX.so.0 libGLdispatch.so.0 libOpenGL.so.0
  libX11.so.6 libXext.so.6 libxcb.so.1 libXau.so.6 libXdmcp.so.6 libbsd.so.0 libmd.so.0)

archive=.cache/tagsmith-bench.tar.xz
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
pack=$staging/tagsmith-bench
mkdir -p "$pack/libraries"

cp -r .cache/bench "$pack/bench"
cp bench/pack/run "$(node -p process.execPath)" "$pack"
cp --parents node_modules/webgpu/{package.json,index.js,LICENSE.md} public/samples/chinese.jsonl \
  "node_modules/webgpu/dist/linux-$(node -p process.arch)/dawn.node" "$pack"
echo '{ "type": "module" }' >"$pack/package.json"

for library in "${LIBRARIES[@]}"; do
  path=$(/sbin/ldconfig -p | awk -v name="$library" '$1 == name && !seen++ { print $NF }')
  if [[ -z $path ]]; then
    echo "$library is not installed. On Debian: apt-get install libvulkan1 libegl1 libgl1 libopengl0" >&2
    exit 1
  fi
  cp "$path" "$pack/libraries"
done

XZ_OPT=-T0 tar -C "$staging" -cJf "$archive" tagsmith-bench
bytes=$(stat -c %s "$archive")
echo "$archive: $((bytes / 1000000)) MB. On the server: tar xf ${archive##*/} && tagsmith-bench/run"
((bytes < LIMIT_BYTES))
