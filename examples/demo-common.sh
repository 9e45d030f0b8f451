# shellcheck shell=bash
# What the demos share: a pipeline and a match, in a window or else recorded. Source it, call
# prepare, fill in video_in, style and players, and call play.

# shellcheck source=tools/common.sh
. "$(dirname -- "${BASH_SOURCE[0]}")/../tools/common.sh"

readonly HEIGHT=720 FRAME_RATE=30/1
# By default gst-launch waits for a debugger after a crash.
readonly LAUNCH=(gst-launch-1.0 --no-fault)

first_to='' time_limit='' run_setup=true
# A demo of another game names its element, and the pongctl command that runs it.
overlay=pongoverlay controller=()
video_in=() style=() players=() pacing=() video_out=() recording='' log=''
feeder_pid='' pipeline_pid='' match_pid=''

set_first_to() {
  [[ $1 =~ ^[1-9][0-9]?$ ]] || die_of_usage "--first-to needs a number from 1 to 99"
  first_to=$1
}

die_with_log() {
  grep -v '^/GstPipeline' "$log" | tail -n 20 >&2 || true
  die "$@"
}

# Succeeds if the given elements deliver a frame. Their caps are then in the log.
probe() {
  timeout --foreground 30 "${LAUNCH[@]}" -v "$@" ! fakesink num-buffers=1 >"$log" 2>&1 &&
    grep -q 'GstFakeSink.*caps = video' "$log"
}

# Takes the video from a command that writes I420 frames of the width $1.
feed_from() {
  local width=$1

  shift
  exec 4< <(exec setsid "$@" 2>>"$log")
  feeder_pid=$!
  # The queue bridges any gap in the feed.
  video_in=(
    fdsrc fd=4 blocksize=65536
    ! rawvideoparse format=i420 "width=$width" "height=$HEIGHT" "framerate=$FRAME_RATE"
    ! queue max-size-bytes=0 max-size-buffers=15 ! clocksync
  )
}

# The variables often outlive their display, as in an old tmux or SSH login.
has_display() {
  { [[ ${WAYLAND_DISPLAY-} ]] && GST_GL_WINDOW=wayland probe videotestsrc ! glupload; } ||
    { [[ ${DISPLAY-} ]] && GST_GL_WINDOW=x11 probe videotestsrc ! glupload; }
}

use_window() {
  # The sources keep their own pace. On a busy machine a syncing sink would drop nearly every frame
  # as late, so frames are dropped before they are painted, and the rest show at once.
  pacing=(! queue leaky=downstream max-size-buffers=1)
  video_out=(glimagesink sync=false)
  : "${first_to:=5}"
}

use_recording() {
  local name=$1 folder=$PWD number=1

  [[ -w $folder ]] || folder=$build_dir
  recording=${folder%/}/$name.mp4
  while [[ -e $recording || -L $recording ]]; do
    recording=${folder%/}/$name-$((++number)).mp4
  done
  set -o noclobber
  exec 5>"$recording"
  set +o noclobber

  say "no display, so recording the match; Ctrl-C ends it early"
  video_out=(
    gldownload ! "video/x-raw,format=I420" ! queue ! x264enc speed-preset=veryfast bitrate=4000
    ! mp4mux ! filesink location=/dev/fd/5 async=false
  )
  : "${first_to:=2}"
}

# Our children run out of the terminal's reach, because a Ctrl-C followed by our own signal would
# make gst-launch abandon the MP4. Should we be killed, they still get the signal.
start_child() {
  local signal=$1

  shift
  setsid setpriv --pdeathsig "$signal" "$@" &
}

is_running() {
  [[ $1 ]] && kill -0 "$1" 2>/dev/null
}

stop_child() {
  local signal=$1 pid=$2 tenths

  is_running "$pid" || return 0
  kill -s "$signal" -- "-$pid" 2>/dev/null || true
  for ((tenths = 0; tenths < 300; tenths++)); do
    is_running "$pid" || return 0
    sleep 0.1
  done
  kill -s KILL -- "-$pid"
}

start_pipeline() {
  # Port 0 is any free one, so we never meet another overlay. The log, in English, tells which.
  LC_ALL=C start_child INT "${LAUNCH[@]}" -v ${recording:+--eos-on-shutdown} "${video_in[@]}" \
    "${pacing[@]}" ! glupload ! "$overlay" port=0 "${style[@]}" ! "${video_out[@]}" >>"$log" 2>&1
  pipeline_pid=$!
}

start_match() {
  local port=''

  until [[ $port ]]; do
    is_running "$pipeline_pid" || die_with_log "the pipeline did not start; the cause is above."
    sleep 0.1
    port=$(sed -En '/current-port = [1-9]/ { s/.* = //p; q }' "$log")
  done
  ((${#controller[@]} > 0)) || controller=(play "${players[@]}" --first-to "$first_to")
  start_child TERM "$build_dir/tools/pongctl/pongctl" "${controller[@]}" \
    --overlay "ws://127.0.0.1:$port" >&2
  match_pid=$!
}

wait_for_the_end() {
  local start=$SECONDS

  while is_running "$pipeline_pid" && is_running "$match_pid"; do
    [[ -z $time_limit ]] || ((SECONDS - start <= time_limit)) || return 0
    sleep 0.1
  done
  if is_running "$pipeline_pid"; then
    wait "$match_pid" || die "pongctl failed; the cause is above."
  elif ! grep -q 'Quit requested' "$log"; then # glimagesink's words for a closed window
    die_with_log "the video stopped before the match did; the cause is above."
  fi
}

clean_up() {
  local status=$?

  trap '' INT TERM HUP
  stop_child TERM "$match_pid"
  stop_child INT "$pipeline_pid"
  stop_child TERM "$feeder_pid"
  rm -f -- "$log"
  [[ $recording ]] || return 0
  # After an error, an MP4 lacks its index and plays nowhere.
  if [[ -s $recording ]] && ((status != 1)); then
    printf '%s\n' "$recording"
  else
    rm -f -- "$recording"
  fi
}

# Builds, and chooses between a window and a recording named after $1.
prepare() {
  if $run_setup; then
    "$source_dir/tools/setup" demo >&2
  fi
  export GST_PLUGIN_PATH=$build_dir/gst${GST_PLUGIN_PATH:+:$GST_PLUGIN_PATH}

  log=$(mktemp)
  trap clean_up EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP

  if has_display; then use_window; else use_recording "$1"; fi
}

play() {
  start_pipeline
  start_match
  wait_for_the_end
}
