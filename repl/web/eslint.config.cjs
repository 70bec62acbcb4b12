// .ci/page runs this, with NODE_PATH set to where it installs the packages.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  {
    files: ["page/*.js"],
    languageOptions: { sourceType: "module", globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with dom.js, so that text stays text.",
        })),
      ],
    },
  },
];
