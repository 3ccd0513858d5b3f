// A finger on a falling piece, by turns and live alike.

import { CELL } from "../../tiles.js";

const FLICK = 0.4; // pixels a millisecond

/** Travel counts along one axis at a time, so that a flick that drifts keeps its column. */
export class PieceDrag {
  /** Cells, since it last went sideways. */
  down = 0;

  /** Returns the cells that it has just gone across. */
  follow({ delta, heading }) {
    const isSideways = Math.abs(heading[0]) > Math.abs(heading[1]);
    this.down = isSideways ? 0 : Math.max(0, this.down + delta[1] / CELL);
    return isSideways ? delta[0] / CELL : 0;
  }
}

export const isFast = ({ speed }) => speed[1] > FLICK;
