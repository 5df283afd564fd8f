// Run from the repository's root, as scripts/test does.

import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const OLDEST = "iOS 15.0 or Chromium 90 lacks it.";
const JOINED = "scorekeeper/web/modules.py joins the modules, and reads only the plain forms of import and export.";

// The compat plugin sees globals and their members. These are methods of elements, which it cannot recognise.
const TOO_NEW = ["requestSubmit", "showModal", "showPopover", "checkVisibility", "startViewTransition", "role", "inert"];
const TOO_NEW_FOR_A_TV = ["replaceChildren", "replaceAll", "at", "findLast", "flat", "flatMap", "toggleAttribute"];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2021, sourceType: "module", globals: globals.browser },
    settings: { browsers: ["ios_saf >= 15.0", "chrome >= 90"] },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-sequences": "error",
      "no-shadow": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal", message: OLDEST },
        ...TOO_NEW.map((property) => ({ property, message: OLDEST })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/], Literal[value=/:has\\(/]", message: OLDEST },
        { selector: "ExportNamedDeclaration:not([declaration.kind='const'], [declaration.id])", message: JOINED },
        { selector: "ExportDefaultDeclaration, ExportAllDeclaration, ImportNamespaceSpecifier", message: JOINED },
        { selector: "ImportExpression, TemplateElement[value.raw=/\\n/]", message: JOINED },
      ],
    },
  },
  {
    // Pocket needs the browsers that Pyodide needs, and loads it as a module of its own.
    files: ["scorekeeper/pocket/browser/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { skipWaiting: "readonly", SECTIONS: "readonly" } },
    settings: { browsers: ["ios_saf >= 16.4", "chrome >= 112"] },
  },
  {
    // The big screen's own script runs on TVs that cannot run the rest.
    files: ["static/js/board/*.js", "static/js/dom.js"],
    languageOptions: { ecmaVersion: 2018 },
    settings: { browsers: ["chrome >= 68"] },
    rules: {
      "no-restricted-properties": [
        "error",
        ...[...TOO_NEW, ...TOO_NEW_FOR_A_TV].map((property) => ({ property, message: "Chromium 68 lacks it." })),
      ],
    },
  },
];
