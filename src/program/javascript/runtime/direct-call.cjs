// Makes the call of --call, whose arguments run/arguments.rs describes.
"use strict";

const { readFileSync } = require("fs");
const { types } = require("util");

const { send } = require("./calls.cjs");
const { FOLDER } = require("./channel.cjs");
const { encodeAnswer } = require("./values.cjs");

class ListNode {
  /** @param {ListNode | null} next */
  constructor(/** @type {unknown} */ val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /**
   * @param {TreeNode | null} left
   * @param {TreeNode | null} right
   */
  constructor(/** @type {unknown} */ val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/** @param {string} field */
const isList = (field) => field === "children" || field === "neighbors";

/** @param {string[]} fields Those of LeetCode's `Node` after its value, if the file lacks one. */
function supplyNodes(fields) {
  Object.assign(globalThis, { ListNode, TreeNode });
  if (fields.length === 0) return;
  class Node {
    /** @param {unknown[]} links */
    constructor(/** @type {unknown} */ val = 0, ...links) {
      this.val = val;
      fields.forEach((it, at) => Reflect.set(this, it, links[at] || (isList(it) ? [] : null)));
    }
  }
  Object.assign(globalThis, { Node, _Node: Node });
}

/**
 * The first node of the current call with each value.
 * @type {Map<unknown, object>}
 */
const nodesByValue = new Map();

/**
 * @template {object} T
 * @param {new (value: unknown) => T} type
 * @param {unknown} value
 */
function makeNode(type, value) {
  const node = new type(value);
  if (!nodesByValue.has(value)) nodesByValue.set(value, node);
  return node;
}

/**
 * @param {string[]} tokens The last is the next.
 * @param {(word: string) => unknown} lookUp
 * @param {string} [shape] What the function uses the value as.
 * @returns {unknown}
 */
function read(tokens, lookUp, shape) {
  const token = tokens.pop() || "";
  const text = token.slice(1);
  switch (token[0]) {
    case "i":
    case "r":
      return Number(text);
    case "b":
      return text === "true";
    case "n":
      return null;
    case "d":
      return undefined;
    case "[": {
      const inner = shape === "trees" ? "tree" : shape === "lists" ? "list" : "";
      const items = Array.from({ length: Number(text) }, () => read(tokens, lookUp, inner));
      return shape === "tree" ? treeOf(items) : shape === "list" ? listOf(items) : items;
    }
    case "{": {
      const entries = /** @type {[string, unknown][]} */ (read(tokens, lookUp));
      if (shape === "set" && entries.length === 0) return new Set();
      return shape === "map" || shape === "set" ? new Map(entries) : Object.fromEntries(entries);
    }
    case "o": {
      const values = /** @type {unknown[]} */ (read(tokens, lookUp));
      const links = /** @type {[number, string, number][]} */ (read(tokens, lookUp));
      const type = lookUp('typeof _Node === "function" ? _Node : Node');
      return linked(/** @type {new (value: unknown) => object} */ (type), values, links);
    }
    case "g": {
      const otherwise = read(tokens, lookUp);
      try {
        return lookUp(text);
      } catch {
        return otherwise;
      }
    }
    default:
      return text;
  }
}

/** @param {unknown[]} items Level by level, as LeetCode writes a tree. */
function treeOf(items) {
  const nodes = items.map((item) => (item === null ? null : makeNode(TreeNode, item)));
  const parents = nodes.filter((node) => node !== null);
  parents.forEach((parent, index) => {
    parent.left = nodes[2 * index + 1] || null;
    parent.right = nodes[2 * index + 2] || null;
  });
  return nodes[0] || null;
}

/** @param {unknown[]} items */
function listOf(items) {
  const nodes = items.map((item) => makeNode(ListNode, item));
  nodes.forEach((node, index) => (node.next = nodes[index + 1] || null));
  return nodes[0] || null;
}

/**
 * @param {new (value: unknown) => object} type
 * @param {unknown[]} values
 * @param {[number, string, number][]} links
 */
function linked(type, values, links) {
  const nodes = values.map((value) => makeNode(type, value));
  for (const node of nodes) {
    for (const [field, value] of Object.entries(node)) {
      if (!value && isList(field)) Reflect.set(node, field, []);
      else if (value === undefined) Reflect.set(node, field, null);
    }
  }
  for (const [from, field, to] of links) {
    if (isList(field)) Reflect.get(nodes[from], field).push(nodes[to]);
    else Reflect.set(nodes[from], field, nodes[to]);
  }
  return nodes[0] || null;
}

/**
 * A number or a string for a parameter that takes a node is the value of an earlier argument's node.
 * @param {unknown} value
 * @param {string} [shape]
 */
function asNode(value, shape = "") {
  const isValue = typeof value === "number" || typeof value === "string";
  if (!isValue || !["tree", "list", "node"].includes(shape) || nodesByValue.size === 0) return value;
  if (nodesByValue.has(value)) return nodesByValue.get(value);
  // A reference has taken the call, so a value that no node has was meant as a plain value.
  if (process.env.RECURTRACE_SOUND_CALL) return value;
  send("F", 0, `a0${value}`);
  return process.exit(2);
}

/**
 * @param {(...args: unknown[]) => unknown} target
 * @param {string[]} shapes What each parameter is used as, in the words of parameters.rs.
 * @param {(word: string) => unknown} lookUp Gives a word's value in the file's own scope.
 */
function call(target, shapes, lookUp) {
  const tokens = readFileSync(`${FOLDER}/call`, "utf8").split("\0").reverse();
  const readCount = () => Number((tokens.pop() || "").slice(1));
  /** @param {unknown} value */
  const report = (value) => value !== undefined && send("V", 0, encodeAnswer(value));
  for (let calls = readCount(); calls > 0; calls--) {
    const length = readCount();
    nodesByValue.clear();
    const args = Array.from({ length }, (_, at) => {
      // A list for what is only read as a node is a second tree or list like the first.
      const isSecond = shapes[at] === "node" && tokens[tokens.length - 1].startsWith("[");
      const shape = isSecond ? shapes.find((it) => it === "tree" || it === "list") : shapes[at];
      return asNode(read(tokens, lookUp, shape), shape);
    });
    // JavaScript has no keywords, so their list is empty.
    readCount();
    const result = target(...args);
    if (types.isPromise(result)) result.then(report);
    else report(types.isGeneratorObject(result) ? [...result] : result);
  }
}

module.exports = { call, supplyNodes };
