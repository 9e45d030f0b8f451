// The picture of peer-cairo.c on a canvas. A page cannot reach the video, so the ball and its ghosts
// are holes through which the compositor shows it.
const BALL_RADIUS = 0.05;
const PADDLE_WIDTH = 0.02;
const PADDLE_HEIGHT = 0.18;
const PADDLE_MARGIN = 0.04;
const GHOSTS = 8;
const GHOST_SECONDS = 0.04;
const DASHES = 15;

const canvas = document.querySelector('canvas');
const { width, height } = canvas;
const pen = canvas.getContext('2d');
const radius = BALL_RADIUS * height;
let painted = 0;

const bounce = (crossings) => Math.abs(crossings - 2 * Math.round(crossings / 2));
const fillBox = (...box) => pen.fillRect(...box.map(Math.round));

function findBall(seconds) {
  const left = (PADDLE_MARGIN + PADDLE_WIDTH) * width + radius;
  return {
    x: left + (width - 2 * left) * bounce(0.5 + 0.315 * seconds),
    y: radius + (height - 2 * radius) * bounce(0.5 + 0.1925 * seconds),
  };
}

function drawZero(centre, top, stroke) {
  fillBox(centre - 1.5 * stroke, top, 3 * stroke, stroke);
  fillBox(centre - 1.5 * stroke, top + 4 * stroke, 3 * stroke, stroke);
  fillBox(centre - 1.5 * stroke, top, stroke, 5 * stroke);
  fillBox(centre + 0.5 * stroke, top, stroke, 5 * stroke);
}

function drawCourt(ball) {
  const length = PADDLE_HEIGHT * height;
  const top = Math.min(Math.max(ball.y - length / 2, 0), height - length);

  pen.fillStyle = 'black';
  fillBox(0, 0, width, height);
  pen.fillStyle = 'white';
  for (let i = 0; i < DASHES; i++) {
    fillBox(0.498 * width, ((i + 0.25) * height) / DASHES, 0.004 * width, height / DASHES / 2);
  }
  for (const side of [-1, 1]) {
    const centre = 0.5 + side * (0.5 - PADDLE_MARGIN - PADDLE_WIDTH / 2);
    for (const offset of [0.1, 0.15]) {
      drawZero((0.5 + side * offset) * width, 0.05 * height, Math.round(0.018 * height));
    }
    fillBox((centre - PADDLE_WIDTH / 2) * width, top, PADDLE_WIDTH * width, length);
  }
}

function cutBalls(seconds) {
  pen.save();
  pen.globalCompositeOperation = 'destination-out';
  for (let i = GHOSTS; i >= 0; i--) {
    const { x, y } = findBall(seconds - i * GHOST_SECONDS);
    const age = i / (GHOSTS + 1);
    pen.globalAlpha = age > 0 ? (1 - age) / 2 : 1;
    pen.beginPath();
    pen.arc(x, y, radius * (1 - age / 2), 0, 2 * Math.PI);
    pen.fill();
  }
  pen.restore();
}

// peer-wpe.c tells a new frame from a repeated one by this pixel.
function stamp() {
  pen.fillStyle = `rgb(0, 0, ${1 + (painted++ % 16)})`;
  fillBox(0, 0, 1, 1);
}

function paint(milliseconds) {
  drawCourt(findBall(milliseconds / 1000));
  cutBalls(milliseconds / 1000);
  stamp();
  requestAnimationFrame(paint);
}

requestAnimationFrame(paint);
