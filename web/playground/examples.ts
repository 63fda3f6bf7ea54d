import lit from "../../examples/lit.hlsl";
import tested from "../../examples/tested.hlsl";
import glaze from "./examples/glaze.hlsl";
import julia from "./examples/julia.hlsl";
import lighting from "./examples/lighting.hlsli";
import padding from "./examples/padding.hlsl";
import picture from "./examples/picture.hlsl";
import type { State } from "./state.js";

/** A first visit shows the first. */
export const EXAMPLES: Record<string, Partial<State>> = {
  "Glazed mesh": {
    files: [
      { name: "glaze.hlsl", text: glaze },
      { name: "lighting.hlsli", text: lighting },
    ],
    values: { colour: [0.95, 0.39, 0.49], stripeColour: [0.43, 0.49, 0.96], stripes: [6], roughness: [0.3] },
  },
  "Point lights": {
    files: [{ name: "lit.hlsl", text: lit }],
    entry: "pixel",
    target: "spirv",
    mesh: "sphere",
    values: {
      ambient: [0.16, 0.16, 0.22],
      lightCount: [2],
      "lights[0].position": [2, 2, 2],
      "lights[0].range": [16],
      "lights[0].colour": [1, 0.8, 0.6],
      "lights[1].position": [-3, -1, 1],
      "lights[1].range": [12],
      "lights[1].colour": [0.3, 0.5, 1],
    },
  },
  "Julia set": {
    files: [{ name: "julia.hlsl", text: julia }],
    target: "glsl",
    values: { zoom: [1], rounds: [64], tint: [0, 0.2, 0.4] },
  },
  "Buffer layouts": {
    files: [{ name: "padding.hlsl", text: padding }],
    target: "dxil",
    view: "layout",
    runOptions: "--set step=0.5 --set gravity=0,-10,0 --set bounds=-9,9",
  },
  "Compute picture": {
    files: [{ name: "picture.hlsl", text: picture }],
    target: "msl",
    runOptions: "--groups 8x8 --save picture=picture.png",
  },
  "Unit tests": {
    files: [{ name: "tested.hlsl", text: tested }],
    target: "dxil",
    runOptions: "--set colours=1,0,0,0.5,0.5,0.5",
  },
};
