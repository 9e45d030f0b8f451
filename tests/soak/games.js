// What the soak has to know of each game.

const FACE = Buffer.alloc(48 * 48 * 3, 0x80).toString('base64');

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const PONG = {
  name: 'pong',
  overlay: 'pongoverlay',
  hostOptions: ['--first-to', '3'],
  maxMessage: 1024,
  pointsInRoom: (room) => sum(room.sides.map((side) => side.score)),
  pointsOnOverlay: (params) => params.score_left + params.score_right,

  /** A clumsy player, so that matches end. */
  moves: ({ uniforms }, dice) => [{ type: 'steer', y: uniforms.manual_ball_y + dice.between(-0.5, 0.5) }],
};

export const DUCKS = {
  name: 'ducks',
  overlay: 'duckoverlay',
  detectors: ['birddetect', '!'],
  hostOptions: ['--game', 'ducks', '--mode', 'first', '--first-to', '5', '--cameras'],
  secure: true,
  maxMessage: 10 * 1024,
  pointsInRoom: (room) => sum(room.hunters.map((hunter) => hunter.score)),
  pointsOnOverlay: (params) => sum(params.hunters.map((hunter) => hunter.score)),

  moves({ t, uniforms }, dice) {
    const [x, y] = uniforms.u_ducks ?? [];
    const ducksInView = uniforms.u_clocks[4];
    const moves = [{ type: 'aim', x: dice.between(0, 1), y: dice.between(0, 1) }];

    if (ducksInView > 0 && dice.between(0, 1) < 0.3) moves.push({ type: 'fire', seen: t, x, y });
    if (dice.between(0, 1) < 0.2) moves.push({ type: 'face', rgb: FACE });
    return moves;
  },
};
