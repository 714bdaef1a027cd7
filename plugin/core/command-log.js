export function instantiate(getCoreModule, imports, instantiateCore = (module, importObject) => new WebAssembly.Instance(module, importObject)) {
  
  let dv = new DataView(new ArrayBuffer());
  const dataView = mem => dv.buffer === mem.buffer ? dv : dv = new DataView(mem.buffer);
  
  const _debugLog = (...args) => {
    if (!globalThis?.process?.env?.JCO_DEBUG) { return; }
    console.debug(...args);
  }
  
  function throwInvalidBool() {
    throw new TypeError('invalid variant discriminant for bool');
  }
  
  function toInt32(val) {
    return val >> 0;
  }
  
  function toUint32(val) {
    return val >>> 0;
  }
  
  const utf8Decoder = new TextDecoder();
  
  const utf8Encoder = new TextEncoder();
  let utf8EncodedLen = 0;
  function utf8Encode(s, realloc, memory) {
    if (typeof s !== 'string') throw new TypeError('expected a string');
    if (s.length === 0) {
      utf8EncodedLen = 0;
      return 1;
    }
    let buf = utf8Encoder.encode(s);
    let ptr = realloc(0, 0, 1, buf.length);
    new Uint8Array(memory.buffer).set(buf, ptr);
    utf8EncodedLen = buf.length;
    return ptr;
  }
  
  
  const module0 = getCoreModule('command-log.core.wasm');
  
  let gen = (function* init () {
    let exports0;
    let memory0;
    let realloc0;
    let postReturn0;
    let postReturn1;
    let postReturn2;
    let postReturn3;
    let postReturn4;
    let postReturn5;
    let postReturn6;
    let postReturn7;
    let postReturn8;
    let postReturn9;
    let postReturn10;
    let postReturn11;
    ({ exports: exports0 } = instantiateCore(module0));
    memory0 = exports0.memory;
    realloc0 = exports0.cabi_realloc;
    postReturn0 = exports0['cabi_post_command-log:core/guard#configure'];
    postReturn1 = exports0['cabi_post_command-log:core/guard#judge'];
    postReturn2 = exports0['cabi_post_command-log:core/guard#object'];
    postReturn3 = exports0['cabi_post_command-log:core/guard#question'];
    postReturn4 = exports0['cabi_post_command-log:core/guard#doctor'];
    postReturn5 = exports0['cabi_post_command-log:core/guard#allow'];
    postReturn6 = exports0['cabi_post_command-log:core/journal#summarize'];
    postReturn7 = exports0['cabi_post_command-log:core/journal#next-expiry-job'];
    postReturn8 = exports0['cabi_post_command-log:core/view#parse'];
    postReturn9 = exports0['cabi_post_command-log:core/view#draw'];
    postReturn10 = exports0['cabi_post_command-log:core/view#act'];
    postReturn11 = exports0['cabi_post_command-log:core/view#next-export'];
    let guardConfigure;
    
    function configure(arg0, arg1, arg2) {
      var {askGhWrite: v0_0, askGitPush: v0_1, allow: v0_2, deny: v0_3 } = arg0;
      var ptr1 = utf8Encode(v0_2, realloc0, memory0);
      var len1 = utf8EncodedLen;
      var ptr2 = utf8Encode(v0_3, realloc0, memory0);
      var len2 = utf8EncodedLen;
      var ptr3 = utf8Encode(arg1, realloc0, memory0);
      var len3 = utf8EncodedLen;
      var vec7 = arg2;
      var len7 = vec7.length;
      var result7 = realloc0(0, 0, 4, len7 * 16);
      for (let i = 0; i < vec7.length; i++) {
        const e = vec7[i];
        const base = result7 + i * 16;var [tuple4_0, tuple4_1] = e;
        var ptr5 = utf8Encode(tuple4_0, realloc0, memory0);
        var len5 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len5, true);
        dataView(memory0).setInt32(base + 0, ptr5, true);
        var ptr6 = utf8Encode(tuple4_1, realloc0, memory0);
        var len6 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 12, len6, true);
        dataView(memory0).setInt32(base + 8, ptr6, true);
      }
      const ret = guardConfigure(v0_0 ? 1 : 0, v0_1 ? 1 : 0, ptr1, len1, ptr2, len2, ptr3, len3, result7, len7);
      var len9 = dataView(memory0).getInt32(ret + 4, true);
      var base9 = dataView(memory0).getInt32(ret + 0, true);
      var result9 = [];
      for (let i = 0; i < len9; i++) {
        const base = base9 + i * 8;
        var ptr8 = dataView(memory0).getInt32(base + 0, true);
        var len8 = dataView(memory0).getInt32(base + 4, true);
        var result8 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr8, len8));
        result9.push(result8);
      }
      const retVal = result9;
      postReturn0(ret);
      return retVal;
    }
    let guardJudge;
    
    function judge(arg0, arg1, arg2) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var val1 = arg1;
      let enum1;
      switch (val1) {
        case 'bash': {
          enum1 = 0;
          break;
        }
        case 'powershell': {
          enum1 = 1;
          break;
        }
        default: {
          if ((arg1) instanceof Error) {
            console.error(arg1);
          }
          
          throw new TypeError(`"${val1}" is not one of the cases of dialect`);
        }
      }
      var vec7 = arg2;
      var len7 = vec7.length;
      var result7 = realloc0(0, 0, 4, len7 * 28);
      for (let i = 0; i < vec7.length; i++) {
        const e = vec7[i];
        const base = result7 + i * 28;var {wanted: v2_0, text: v2_1 } = e;
        var {path: v3_0, length: v3_1, work: v3_2 } = v2_0;
        var ptr4 = utf8Encode(v3_0, realloc0, memory0);
        var len4 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len4, true);
        dataView(memory0).setInt32(base + 0, ptr4, true);
        dataView(memory0).setInt32(base + 8, toUint32(v3_1), true);
        dataView(memory0).setInt32(base + 12, toUint32(v3_2), true);
        var variant6 = v2_1;
        if (variant6 === null || variant6=== undefined) {
          dataView(memory0).setInt8(base + 16, 0, true);
        } else {
          const e = variant6;
          dataView(memory0).setInt8(base + 16, 1, true);
          var ptr5 = utf8Encode(e, realloc0, memory0);
          var len5 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 24, len5, true);
          dataView(memory0).setInt32(base + 20, ptr5, true);
        }
      }
      const ret = guardJudge(ptr0, len0, enum1, result7, len7);
      let variant19;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant19= {
            tag: 'harmless',
          };
          break;
        }
        case 1: {
          var len9 = dataView(memory0).getInt32(ret + 8, true);
          var base9 = dataView(memory0).getInt32(ret + 4, true);
          var result9 = [];
          for (let i = 0; i < len9; i++) {
            const base = base9 + i * 16;
            var ptr8 = dataView(memory0).getInt32(base + 0, true);
            var len8 = dataView(memory0).getInt32(base + 4, true);
            var result8 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr8, len8));
            result9.push({
              path: result8,
              length: dataView(memory0).getInt32(base + 8, true) >>> 0,
              work: dataView(memory0).getInt32(base + 12, true) >>> 0,
            });
          }
          variant19= {
            tag: 'needs',
            val: result9
          };
          break;
        }
        case 2: {
          let enum10;
          switch (dataView(memory0).getUint8(ret + 4, true)) {
            case 0: {
              enum10 = 'pass';
              break;
            }
            case 1: {
              enum10 = 'ask';
              break;
            }
            case 2: {
              enum10 = 'deny';
              break;
            }
            default: {
              throw new TypeError('invalid discriminant specified for Decision');
            }
          }
          var ptr11 = dataView(memory0).getInt32(ret + 8, true);
          var len11 = dataView(memory0).getInt32(ret + 12, true);
          var result11 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr11, len11));
          var ptr12 = dataView(memory0).getInt32(ret + 16, true);
          var len12 = dataView(memory0).getInt32(ret + 20, true);
          var result12 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr12, len12));
          var ptr13 = dataView(memory0).getInt32(ret + 24, true);
          var len13 = dataView(memory0).getInt32(ret + 28, true);
          var result13 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr13, len13));
          var len15 = dataView(memory0).getInt32(ret + 36, true);
          var base15 = dataView(memory0).getInt32(ret + 32, true);
          var result15 = [];
          for (let i = 0; i < len15; i++) {
            const base = base15 + i * 8;
            var ptr14 = dataView(memory0).getInt32(base + 0, true);
            var len14 = dataView(memory0).getInt32(base + 4, true);
            var result14 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr14, len14));
            result15.push(result14);
          }
          var len18 = dataView(memory0).getInt32(ret + 44, true);
          var base18 = dataView(memory0).getInt32(ret + 40, true);
          var result18 = [];
          for (let i = 0; i < len18; i++) {
            const base = base18 + i * 16;
            var ptr16 = dataView(memory0).getInt32(base + 0, true);
            var len16 = dataView(memory0).getInt32(base + 4, true);
            var result16 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr16, len16));
            var ptr17 = dataView(memory0).getInt32(base + 8, true);
            var len17 = dataView(memory0).getInt32(base + 12, true);
            var result17 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr17, len17));
            result18.push({
              title: result16,
              body: result17,
            });
          }
          variant19= {
            tag: 'writes',
            val: {
              decision: enum10,
              reason: result11,
              refusal: result12,
              explanation: result13,
              writes: result15,
              previews: result18,
            }
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Answer');
        }
      }
      const retVal = variant19;
      postReturn1(ret);
      return retVal;
    }
    let guardJudgeCall;
    
    function judgeCall(arg0, arg1, arg2) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var ptr1 = utf8Encode(arg1, realloc0, memory0);
      var len1 = utf8EncodedLen;
      var vec7 = arg2;
      var len7 = vec7.length;
      var result7 = realloc0(0, 0, 4, len7 * 28);
      for (let i = 0; i < vec7.length; i++) {
        const e = vec7[i];
        const base = result7 + i * 28;var {wanted: v2_0, text: v2_1 } = e;
        var {path: v3_0, length: v3_1, work: v3_2 } = v2_0;
        var ptr4 = utf8Encode(v3_0, realloc0, memory0);
        var len4 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len4, true);
        dataView(memory0).setInt32(base + 0, ptr4, true);
        dataView(memory0).setInt32(base + 8, toUint32(v3_1), true);
        dataView(memory0).setInt32(base + 12, toUint32(v3_2), true);
        var variant6 = v2_1;
        if (variant6 === null || variant6=== undefined) {
          dataView(memory0).setInt8(base + 16, 0, true);
        } else {
          const e = variant6;
          dataView(memory0).setInt8(base + 16, 1, true);
          var ptr5 = utf8Encode(e, realloc0, memory0);
          var len5 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 24, len5, true);
          dataView(memory0).setInt32(base + 20, ptr5, true);
        }
      }
      const ret = guardJudgeCall(ptr0, len0, ptr1, len1, result7, len7);
      let variant19;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant19= {
            tag: 'harmless',
          };
          break;
        }
        case 1: {
          var len9 = dataView(memory0).getInt32(ret + 8, true);
          var base9 = dataView(memory0).getInt32(ret + 4, true);
          var result9 = [];
          for (let i = 0; i < len9; i++) {
            const base = base9 + i * 16;
            var ptr8 = dataView(memory0).getInt32(base + 0, true);
            var len8 = dataView(memory0).getInt32(base + 4, true);
            var result8 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr8, len8));
            result9.push({
              path: result8,
              length: dataView(memory0).getInt32(base + 8, true) >>> 0,
              work: dataView(memory0).getInt32(base + 12, true) >>> 0,
            });
          }
          variant19= {
            tag: 'needs',
            val: result9
          };
          break;
        }
        case 2: {
          let enum10;
          switch (dataView(memory0).getUint8(ret + 4, true)) {
            case 0: {
              enum10 = 'pass';
              break;
            }
            case 1: {
              enum10 = 'ask';
              break;
            }
            case 2: {
              enum10 = 'deny';
              break;
            }
            default: {
              throw new TypeError('invalid discriminant specified for Decision');
            }
          }
          var ptr11 = dataView(memory0).getInt32(ret + 8, true);
          var len11 = dataView(memory0).getInt32(ret + 12, true);
          var result11 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr11, len11));
          var ptr12 = dataView(memory0).getInt32(ret + 16, true);
          var len12 = dataView(memory0).getInt32(ret + 20, true);
          var result12 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr12, len12));
          var ptr13 = dataView(memory0).getInt32(ret + 24, true);
          var len13 = dataView(memory0).getInt32(ret + 28, true);
          var result13 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr13, len13));
          var len15 = dataView(memory0).getInt32(ret + 36, true);
          var base15 = dataView(memory0).getInt32(ret + 32, true);
          var result15 = [];
          for (let i = 0; i < len15; i++) {
            const base = base15 + i * 8;
            var ptr14 = dataView(memory0).getInt32(base + 0, true);
            var len14 = dataView(memory0).getInt32(base + 4, true);
            var result14 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr14, len14));
            result15.push(result14);
          }
          var len18 = dataView(memory0).getInt32(ret + 44, true);
          var base18 = dataView(memory0).getInt32(ret + 40, true);
          var result18 = [];
          for (let i = 0; i < len18; i++) {
            const base = base18 + i * 16;
            var ptr16 = dataView(memory0).getInt32(base + 0, true);
            var len16 = dataView(memory0).getInt32(base + 4, true);
            var result16 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr16, len16));
            var ptr17 = dataView(memory0).getInt32(base + 8, true);
            var len17 = dataView(memory0).getInt32(base + 12, true);
            var result17 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr17, len17));
            result18.push({
              title: result16,
              body: result17,
            });
          }
          variant19= {
            tag: 'writes',
            val: {
              decision: enum10,
              reason: result11,
              refusal: result12,
              explanation: result13,
              writes: result15,
              previews: result18,
            }
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Answer');
        }
      }
      const retVal = variant19;
      postReturn1(ret);
      return retVal;
    }
    let guardObject;
    
    function object(arg0, arg1) {
      var {decision: v0_0, reason: v0_1, refusal: v0_2, explanation: v0_3, writes: v0_4, previews: v0_5 } = arg0;
      var val1 = v0_0;
      let enum1;
      switch (val1) {
        case 'pass': {
          enum1 = 0;
          break;
        }
        case 'ask': {
          enum1 = 1;
          break;
        }
        case 'deny': {
          enum1 = 2;
          break;
        }
        default: {
          if ((v0_0) instanceof Error) {
            console.error(v0_0);
          }
          
          throw new TypeError(`"${val1}" is not one of the cases of decision`);
        }
      }
      var ptr2 = utf8Encode(v0_1, realloc0, memory0);
      var len2 = utf8EncodedLen;
      var ptr3 = utf8Encode(v0_2, realloc0, memory0);
      var len3 = utf8EncodedLen;
      var ptr4 = utf8Encode(v0_3, realloc0, memory0);
      var len4 = utf8EncodedLen;
      var vec6 = v0_4;
      var len6 = vec6.length;
      var result6 = realloc0(0, 0, 4, len6 * 8);
      for (let i = 0; i < vec6.length; i++) {
        const e = vec6[i];
        const base = result6 + i * 8;var ptr5 = utf8Encode(e, realloc0, memory0);
        var len5 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len5, true);
        dataView(memory0).setInt32(base + 0, ptr5, true);
      }
      var vec10 = v0_5;
      var len10 = vec10.length;
      var result10 = realloc0(0, 0, 4, len10 * 16);
      for (let i = 0; i < vec10.length; i++) {
        const e = vec10[i];
        const base = result10 + i * 16;var {title: v7_0, body: v7_1 } = e;
        var ptr8 = utf8Encode(v7_0, realloc0, memory0);
        var len8 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len8, true);
        dataView(memory0).setInt32(base + 0, ptr8, true);
        var ptr9 = utf8Encode(v7_1, realloc0, memory0);
        var len9 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 12, len9, true);
        dataView(memory0).setInt32(base + 8, ptr9, true);
      }
      var {beneath: v11_0, hasApprover: v11_1, isQuery: v11_2 } = arg1;
      var val12 = v11_0;
      let enum12;
      switch (val12) {
        case 'allow': {
          enum12 = 0;
          break;
        }
        case 'ask': {
          enum12 = 1;
          break;
        }
        case 'deny': {
          enum12 = 2;
          break;
        }
        default: {
          if ((v11_0) instanceof Error) {
            console.error(v11_0);
          }
          
          throw new TypeError(`"${val12}" is not one of the cases of permission`);
        }
      }
      const ret = guardObject(enum1, ptr2, len2, ptr3, len3, ptr4, len4, result6, len6, result10, len10, enum12, v11_1 ? 1 : 0, v11_2 ? 1 : 0);
      let variant15;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant15 = undefined;
          break;
        }
        case 1: {
          let enum13;
          switch (dataView(memory0).getUint8(ret + 4, true)) {
            case 0: {
              enum13 = 'allow';
              break;
            }
            case 1: {
              enum13 = 'ask';
              break;
            }
            case 2: {
              enum13 = 'deny';
              break;
            }
            default: {
              throw new TypeError('invalid discriminant specified for Permission');
            }
          }
          var ptr14 = dataView(memory0).getInt32(ret + 8, true);
          var len14 = dataView(memory0).getInt32(ret + 12, true);
          var result14 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr14, len14));
          variant15 = {
            decision: enum13,
            reason: result14,
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant15;
      postReturn2(ret);
      return retVal;
    }
    let guardQuestion;
    
    function question(arg0, arg1) {
      var {decision: v0_0, reason: v0_1, refusal: v0_2, explanation: v0_3, writes: v0_4, previews: v0_5 } = arg0;
      var val1 = v0_0;
      let enum1;
      switch (val1) {
        case 'pass': {
          enum1 = 0;
          break;
        }
        case 'ask': {
          enum1 = 1;
          break;
        }
        case 'deny': {
          enum1 = 2;
          break;
        }
        default: {
          if ((v0_0) instanceof Error) {
            console.error(v0_0);
          }
          
          throw new TypeError(`"${val1}" is not one of the cases of decision`);
        }
      }
      var ptr2 = utf8Encode(v0_1, realloc0, memory0);
      var len2 = utf8EncodedLen;
      var ptr3 = utf8Encode(v0_2, realloc0, memory0);
      var len3 = utf8EncodedLen;
      var ptr4 = utf8Encode(v0_3, realloc0, memory0);
      var len4 = utf8EncodedLen;
      var vec6 = v0_4;
      var len6 = vec6.length;
      var result6 = realloc0(0, 0, 4, len6 * 8);
      for (let i = 0; i < vec6.length; i++) {
        const e = vec6[i];
        const base = result6 + i * 8;var ptr5 = utf8Encode(e, realloc0, memory0);
        var len5 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len5, true);
        dataView(memory0).setInt32(base + 0, ptr5, true);
      }
      var vec10 = v0_5;
      var len10 = vec10.length;
      var result10 = realloc0(0, 0, 4, len10 * 16);
      for (let i = 0; i < vec10.length; i++) {
        const e = vec10[i];
        const base = result10 + i * 16;var {title: v7_0, body: v7_1 } = e;
        var ptr8 = utf8Encode(v7_0, realloc0, memory0);
        var len8 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len8, true);
        dataView(memory0).setInt32(base + 0, ptr8, true);
        var ptr9 = utf8Encode(v7_1, realloc0, memory0);
        var len9 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 12, len9, true);
        dataView(memory0).setInt32(base + 8, ptr9, true);
      }
      var variant12 = arg1;
      let variant12_0;
      let variant12_1;
      let variant12_2;
      if (variant12 === null || variant12=== undefined) {
        variant12_0 = 0;
        variant12_1 = 0;
        variant12_2 = 0;
      } else {
        const e = variant12;
        var ptr11 = utf8Encode(e, realloc0, memory0);
        var len11 = utf8EncodedLen;
        variant12_0 = 1;
        variant12_1 = ptr11;
        variant12_2 = len11;
      }
      const ret = guardQuestion(enum1, ptr2, len2, ptr3, len3, ptr4, len4, result6, len6, result10, len10, variant12_0, variant12_1, variant12_2);
      let variant14;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant14 = undefined;
          break;
        }
        case 1: {
          var ptr13 = dataView(memory0).getInt32(ret + 4, true);
          var len13 = dataView(memory0).getInt32(ret + 8, true);
          var result13 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr13, len13));
          variant14 = result13;
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant14;
      postReturn3(ret);
      return retVal;
    }
    let guardExplain;
    
    function explain(arg0) {
      var variant11 = arg0;
      let variant11_0;
      let variant11_1;
      let variant11_2;
      let variant11_3;
      let variant11_4;
      let variant11_5;
      let variant11_6;
      let variant11_7;
      let variant11_8;
      let variant11_9;
      let variant11_10;
      let variant11_11;
      if (variant11 === null || variant11=== undefined) {
        variant11_0 = 0;
        variant11_1 = 0;
        variant11_2 = 0;
        variant11_3 = 0;
        variant11_4 = 0;
        variant11_5 = 0;
        variant11_6 = 0;
        variant11_7 = 0;
        variant11_8 = 0;
        variant11_9 = 0;
        variant11_10 = 0;
        variant11_11 = 0;
      } else {
        const e = variant11;
        var {decision: v0_0, reason: v0_1, refusal: v0_2, explanation: v0_3, writes: v0_4, previews: v0_5 } = e;
        var val1 = v0_0;
        let enum1;
        switch (val1) {
          case 'pass': {
            enum1 = 0;
            break;
          }
          case 'ask': {
            enum1 = 1;
            break;
          }
          case 'deny': {
            enum1 = 2;
            break;
          }
          default: {
            if ((v0_0) instanceof Error) {
              console.error(v0_0);
            }
            
            throw new TypeError(`"${val1}" is not one of the cases of decision`);
          }
        }
        var ptr2 = utf8Encode(v0_1, realloc0, memory0);
        var len2 = utf8EncodedLen;
        var ptr3 = utf8Encode(v0_2, realloc0, memory0);
        var len3 = utf8EncodedLen;
        var ptr4 = utf8Encode(v0_3, realloc0, memory0);
        var len4 = utf8EncodedLen;
        var vec6 = v0_4;
        var len6 = vec6.length;
        var result6 = realloc0(0, 0, 4, len6 * 8);
        for (let i = 0; i < vec6.length; i++) {
          const e = vec6[i];
          const base = result6 + i * 8;var ptr5 = utf8Encode(e, realloc0, memory0);
          var len5 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 4, len5, true);
          dataView(memory0).setInt32(base + 0, ptr5, true);
        }
        var vec10 = v0_5;
        var len10 = vec10.length;
        var result10 = realloc0(0, 0, 4, len10 * 16);
        for (let i = 0; i < vec10.length; i++) {
          const e = vec10[i];
          const base = result10 + i * 16;var {title: v7_0, body: v7_1 } = e;
          var ptr8 = utf8Encode(v7_0, realloc0, memory0);
          var len8 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 4, len8, true);
          dataView(memory0).setInt32(base + 0, ptr8, true);
          var ptr9 = utf8Encode(v7_1, realloc0, memory0);
          var len9 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 12, len9, true);
          dataView(memory0).setInt32(base + 8, ptr9, true);
        }
        variant11_0 = 1;
        variant11_1 = enum1;
        variant11_2 = ptr2;
        variant11_3 = len2;
        variant11_4 = ptr3;
        variant11_5 = len3;
        variant11_6 = ptr4;
        variant11_7 = len4;
        variant11_8 = result6;
        variant11_9 = len6;
        variant11_10 = result10;
        variant11_11 = len10;
      }
      const ret = guardExplain(variant11_0, variant11_1, variant11_2, variant11_3, variant11_4, variant11_5, variant11_6, variant11_7, variant11_8, variant11_9, variant11_10, variant11_11);
      var ptr12 = dataView(memory0).getInt32(ret + 0, true);
      var len12 = dataView(memory0).getInt32(ret + 4, true);
      var result12 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr12, len12));
      const retVal = result12;
      postReturn4(ret);
      return retVal;
    }
    let guardAllow;
    
    function allow(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var ptr1 = utf8Encode(arg1, realloc0, memory0);
      var len1 = utf8EncodedLen;
      const ret = guardAllow(ptr0, len0, ptr1, len1);
      var ptr2 = dataView(memory0).getInt32(ret + 0, true);
      var len2 = dataView(memory0).getInt32(ret + 4, true);
      var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
      var ptr3 = dataView(memory0).getInt32(ret + 8, true);
      var len3 = dataView(memory0).getInt32(ret + 12, true);
      var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
      const retVal = {
        rules: result2,
        text: result3,
      };
      postReturn5(ret);
      return retVal;
    }
    let guardSample;
    
    function sample() {
      const ret = guardSample();
      var ptr0 = dataView(memory0).getInt32(ret + 0, true);
      var len0 = dataView(memory0).getInt32(ret + 4, true);
      var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
      const retVal = result0;
      postReturn4(ret);
      return retVal;
    }
    let guardDoctor;
    
    function doctor(arg0) {
      var {hostVersion: v0_0, history: v0_1, historyFault: v0_2, decision: v0_3, decidedBy: v0_4, heard: v0_5 } = arg0;
      var ptr1 = utf8Encode(v0_0, realloc0, memory0);
      var len1 = utf8EncodedLen;
      var ptr2 = utf8Encode(v0_1, realloc0, memory0);
      var len2 = utf8EncodedLen;
      var variant4 = v0_2;
      let variant4_0;
      let variant4_1;
      let variant4_2;
      if (variant4 === null || variant4=== undefined) {
        variant4_0 = 0;
        variant4_1 = 0;
        variant4_2 = 0;
      } else {
        const e = variant4;
        var ptr3 = utf8Encode(e, realloc0, memory0);
        var len3 = utf8EncodedLen;
        variant4_0 = 1;
        variant4_1 = ptr3;
        variant4_2 = len3;
      }
      var val5 = v0_3;
      let enum5;
      switch (val5) {
        case 'allow': {
          enum5 = 0;
          break;
        }
        case 'ask': {
          enum5 = 1;
          break;
        }
        case 'deny': {
          enum5 = 2;
          break;
        }
        default: {
          if ((v0_3) instanceof Error) {
            console.error(v0_3);
          }
          
          throw new TypeError(`"${val5}" is not one of the cases of permission`);
        }
      }
      var variant7 = v0_4;
      let variant7_0;
      let variant7_1;
      let variant7_2;
      if (variant7 === null || variant7=== undefined) {
        variant7_0 = 0;
        variant7_1 = 0;
        variant7_2 = 0;
      } else {
        const e = variant7;
        var ptr6 = utf8Encode(e, realloc0, memory0);
        var len6 = utf8EncodedLen;
        variant7_0 = 1;
        variant7_1 = ptr6;
        variant7_2 = len6;
      }
      const ret = guardDoctor(ptr1, len1, ptr2, len2, variant4_0, variant4_1, variant4_2, enum5, variant7_0, variant7_1, variant7_2, v0_5 ? 1 : 0);
      var ptr8 = dataView(memory0).getInt32(ret + 0, true);
      var len8 = dataView(memory0).getInt32(ret + 4, true);
      var result8 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr8, len8));
      const retVal = result8;
      postReturn4(ret);
      return retVal;
    }
    let journalBegin;
    
    function begin(arg0) {
      var {writer: v0_0, session: v0_1, project: v0_2, home: v0_3, now: v0_4 } = arg0;
      var ptr1 = utf8Encode(v0_0, realloc0, memory0);
      var len1 = utf8EncodedLen;
      var ptr2 = utf8Encode(v0_1, realloc0, memory0);
      var len2 = utf8EncodedLen;
      var ptr3 = utf8Encode(v0_2, realloc0, memory0);
      var len3 = utf8EncodedLen;
      var ptr4 = utf8Encode(v0_3, realloc0, memory0);
      var len4 = utf8EncodedLen;
      journalBegin(ptr1, len1, ptr2, len2, ptr3, len3, ptr4, len4, +v0_4);
    }
    let journalAdopt;
    
    function adopt(arg0) {
      var {writer: v0_0, lines: v0_1 } = arg0;
      var ptr1 = utf8Encode(v0_0, realloc0, memory0);
      var len1 = utf8EncodedLen;
      var ptr2 = utf8Encode(v0_1, realloc0, memory0);
      var len2 = utf8EncodedLen;
      journalAdopt(ptr1, len1, ptr2, len2);
    }
    let journalObserve;
    
    function observe(arg0) {
      var vec39 = arg0;
      var len39 = vec39.length;
      var result39 = realloc0(0, 0, 8, len39 * 272);
      for (let i = 0; i < vec39.length; i++) {
        const e = vec39[i];
        const base = result39 + i * 272;var {id: v0_0, tool: v0_1, command: v0_2, description: v0_3, folder: v0_4, session: v0_5, agent: v0_6, origin: v0_7, isAnnounced: v0_8, started: v0_9, guarded: v0_10, checked: v0_11, ran: v0_12, ended: v0_13, reply: v0_14 } = e;
        var ptr1 = utf8Encode(v0_0, realloc0, memory0);
        var len1 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len1, true);
        dataView(memory0).setInt32(base + 0, ptr1, true);
        var ptr2 = utf8Encode(v0_1, realloc0, memory0);
        var len2 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 12, len2, true);
        dataView(memory0).setInt32(base + 8, ptr2, true);
        var ptr3 = utf8Encode(v0_2, realloc0, memory0);
        var len3 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 20, len3, true);
        dataView(memory0).setInt32(base + 16, ptr3, true);
        var variant5 = v0_3;
        if (variant5 === null || variant5=== undefined) {
          dataView(memory0).setInt8(base + 24, 0, true);
        } else {
          const e = variant5;
          dataView(memory0).setInt8(base + 24, 1, true);
          var ptr4 = utf8Encode(e, realloc0, memory0);
          var len4 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 32, len4, true);
          dataView(memory0).setInt32(base + 28, ptr4, true);
        }
        var ptr6 = utf8Encode(v0_4, realloc0, memory0);
        var len6 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 40, len6, true);
        dataView(memory0).setInt32(base + 36, ptr6, true);
        var ptr7 = utf8Encode(v0_5, realloc0, memory0);
        var len7 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 48, len7, true);
        dataView(memory0).setInt32(base + 44, ptr7, true);
        var variant9 = v0_6;
        if (variant9 === null || variant9=== undefined) {
          dataView(memory0).setInt8(base + 52, 0, true);
        } else {
          const e = variant9;
          dataView(memory0).setInt8(base + 52, 1, true);
          var ptr8 = utf8Encode(e, realloc0, memory0);
          var len8 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 60, len8, true);
          dataView(memory0).setInt32(base + 56, ptr8, true);
        }
        var ptr10 = utf8Encode(v0_7, realloc0, memory0);
        var len10 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 68, len10, true);
        dataView(memory0).setInt32(base + 64, ptr10, true);
        dataView(memory0).setInt8(base + 72, v0_8 ? 1 : 0, true);
        dataView(memory0).setFloat64(base + 80, +v0_9, true);
        var variant15 = v0_10;
        if (variant15 === null || variant15=== undefined) {
          dataView(memory0).setInt8(base + 88, 0, true);
        } else {
          const e = variant15;
          dataView(memory0).setInt8(base + 88, 1, true);
          var {decision: v11_0, writes: v11_1 } = e;
          var val12 = v11_0;
          let enum12;
          switch (val12) {
            case 'pass': {
              enum12 = 0;
              break;
            }
            case 'ask': {
              enum12 = 1;
              break;
            }
            case 'deny': {
              enum12 = 2;
              break;
            }
            default: {
              if ((v11_0) instanceof Error) {
                console.error(v11_0);
              }
              
              throw new TypeError(`"${val12}" is not one of the cases of decision`);
            }
          }
          dataView(memory0).setInt8(base + 92, enum12, true);
          var vec14 = v11_1;
          var len14 = vec14.length;
          var result14 = realloc0(0, 0, 4, len14 * 8);
          for (let i = 0; i < vec14.length; i++) {
            const e = vec14[i];
            const base = result14 + i * 8;var ptr13 = utf8Encode(e, realloc0, memory0);
            var len13 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 4, len13, true);
            dataView(memory0).setInt32(base + 0, ptr13, true);
          }
          dataView(memory0).setInt32(base + 100, len14, true);
          dataView(memory0).setInt32(base + 96, result14, true);
        }
        var variant18 = v0_11;
        if (variant18 === null || variant18=== undefined) {
          dataView(memory0).setInt8(base + 104, 0, true);
        } else {
          const e = variant18;
          dataView(memory0).setInt8(base + 104, 1, true);
          var {permission: v16_0, hasApprover: v16_1, at: v16_2 } = e;
          var val17 = v16_0;
          let enum17;
          switch (val17) {
            case 'allow': {
              enum17 = 0;
              break;
            }
            case 'ask': {
              enum17 = 1;
              break;
            }
            case 'deny': {
              enum17 = 2;
              break;
            }
            default: {
              if ((v16_0) instanceof Error) {
                console.error(v16_0);
              }
              
              throw new TypeError(`"${val17}" is not one of the cases of permission`);
            }
          }
          dataView(memory0).setInt8(base + 112, enum17, true);
          dataView(memory0).setInt8(base + 113, v16_1 ? 1 : 0, true);
          dataView(memory0).setFloat64(base + 120, +v16_2, true);
        }
        var variant19 = v0_12;
        if (variant19 === null || variant19=== undefined) {
          dataView(memory0).setInt8(base + 128, 0, true);
        } else {
          const e = variant19;
          dataView(memory0).setInt8(base + 128, 1, true);
          dataView(memory0).setFloat64(base + 136, +e, true);
        }
        var variant20 = v0_13;
        if (variant20 === null || variant20=== undefined) {
          dataView(memory0).setInt8(base + 144, 0, true);
        } else {
          const e = variant20;
          dataView(memory0).setInt8(base + 144, 1, true);
          dataView(memory0).setFloat64(base + 152, +e, true);
        }
        var variant38 = v0_14;
        if (variant38 === null || variant38=== undefined) {
          dataView(memory0).setInt8(base + 160, 0, true);
        } else {
          const e = variant38;
          dataView(memory0).setInt8(base + 160, 1, true);
          var {isError: v21_0, deny: v21_1, text: v21_2, interrupted: v21_3, backgroundTaskId: v21_4, taskId: v21_5, timeoutMs: v21_6, exitMeaning: v21_7, returnCodeInterpretation: v21_8, isAborted: v21_9 } = e;
          var variant22 = v21_0;
          if (variant22 === null || variant22=== undefined) {
            dataView(memory0).setInt8(base + 168, 0, true);
          } else {
            const e = variant22;
            dataView(memory0).setInt8(base + 168, 1, true);
            dataView(memory0).setInt8(base + 169, e ? 1 : 0, true);
          }
          var variant24 = v21_1;
          if (variant24 === null || variant24=== undefined) {
            dataView(memory0).setInt8(base + 172, 0, true);
          } else {
            const e = variant24;
            dataView(memory0).setInt8(base + 172, 1, true);
            var ptr23 = utf8Encode(e, realloc0, memory0);
            var len23 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 180, len23, true);
            dataView(memory0).setInt32(base + 176, ptr23, true);
          }
          var variant26 = v21_2;
          if (variant26 === null || variant26=== undefined) {
            dataView(memory0).setInt8(base + 184, 0, true);
          } else {
            const e = variant26;
            dataView(memory0).setInt8(base + 184, 1, true);
            var ptr25 = utf8Encode(e, realloc0, memory0);
            var len25 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 192, len25, true);
            dataView(memory0).setInt32(base + 188, ptr25, true);
          }
          var variant27 = v21_3;
          if (variant27 === null || variant27=== undefined) {
            dataView(memory0).setInt8(base + 196, 0, true);
          } else {
            const e = variant27;
            dataView(memory0).setInt8(base + 196, 1, true);
            dataView(memory0).setInt8(base + 197, e ? 1 : 0, true);
          }
          var variant29 = v21_4;
          if (variant29 === null || variant29=== undefined) {
            dataView(memory0).setInt8(base + 200, 0, true);
          } else {
            const e = variant29;
            dataView(memory0).setInt8(base + 200, 1, true);
            var ptr28 = utf8Encode(e, realloc0, memory0);
            var len28 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 208, len28, true);
            dataView(memory0).setInt32(base + 204, ptr28, true);
          }
          var variant31 = v21_5;
          if (variant31 === null || variant31=== undefined) {
            dataView(memory0).setInt8(base + 212, 0, true);
          } else {
            const e = variant31;
            dataView(memory0).setInt8(base + 212, 1, true);
            var ptr30 = utf8Encode(e, realloc0, memory0);
            var len30 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 220, len30, true);
            dataView(memory0).setInt32(base + 216, ptr30, true);
          }
          var variant32 = v21_6;
          if (variant32 === null || variant32=== undefined) {
            dataView(memory0).setInt8(base + 224, 0, true);
          } else {
            const e = variant32;
            dataView(memory0).setInt8(base + 224, 1, true);
            dataView(memory0).setFloat64(base + 232, +e, true);
          }
          var variant34 = v21_7;
          if (variant34 === null || variant34=== undefined) {
            dataView(memory0).setInt8(base + 240, 0, true);
          } else {
            const e = variant34;
            dataView(memory0).setInt8(base + 240, 1, true);
            var ptr33 = utf8Encode(e, realloc0, memory0);
            var len33 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 248, len33, true);
            dataView(memory0).setInt32(base + 244, ptr33, true);
          }
          var variant36 = v21_8;
          if (variant36 === null || variant36=== undefined) {
            dataView(memory0).setInt8(base + 252, 0, true);
          } else {
            const e = variant36;
            dataView(memory0).setInt8(base + 252, 1, true);
            var ptr35 = utf8Encode(e, realloc0, memory0);
            var len35 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 260, len35, true);
            dataView(memory0).setInt32(base + 256, ptr35, true);
          }
          var variant37 = v21_9;
          if (variant37 === null || variant37=== undefined) {
            dataView(memory0).setInt8(base + 264, 0, true);
          } else {
            const e = variant37;
            dataView(memory0).setInt8(base + 264, 1, true);
            dataView(memory0).setInt8(base + 265, e ? 1 : 0, true);
          }
        }
      }
      journalObserve(result39, len39);
    }
    let journalNotify;
    
    function notify(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      journalNotify(ptr0, len0, +arg1);
    }
    let journalStopped;
    
    function stopped(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      journalStopped(ptr0, len0, +arg1);
    }
    let journalTurnCompleted;
    
    function turnCompleted() {
      journalTurnCompleted();
    }
    let journalSummarize;
    
    function summarize() {
      const ret = journalSummarize();
      let variant1;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant1 = undefined;
          break;
        }
        case 1: {
          var ptr0 = dataView(memory0).getInt32(ret + 4, true);
          var len0 = dataView(memory0).getInt32(ret + 8, true);
          var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
          variant1 = result0;
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      var len3 = dataView(memory0).getInt32(ret + 16, true);
      var base3 = dataView(memory0).getInt32(ret + 12, true);
      var result3 = [];
      for (let i = 0; i < len3; i++) {
        const base = base3 + i * 8;
        var ptr2 = dataView(memory0).getInt32(base + 0, true);
        var len2 = dataView(memory0).getInt32(base + 4, true);
        var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
        result3.push(result2);
      }
      var len7 = dataView(memory0).getInt32(ret + 24, true);
      var base7 = dataView(memory0).getInt32(ret + 20, true);
      var result7 = [];
      for (let i = 0; i < len7; i++) {
        const base = base7 + i * 32;
        var ptr4 = dataView(memory0).getInt32(base + 0, true);
        var len4 = dataView(memory0).getInt32(base + 4, true);
        var result4 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr4, len4));
        var ptr5 = dataView(memory0).getInt32(base + 8, true);
        var len5 = dataView(memory0).getInt32(base + 12, true);
        var result5 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr5, len5));
        var ptr6 = dataView(memory0).getInt32(base + 16, true);
        var len6 = dataView(memory0).getInt32(base + 20, true);
        var result6 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr6, len6));
        result7.push({
          operation: result4,
          verdict: result5,
          outcome: result6,
          durationMs: dataView(memory0).getFloat64(base + 24, true),
        });
      }
      var ptr8 = dataView(memory0).getInt32(ret + 28, true);
      var len8 = dataView(memory0).getInt32(ret + 32, true);
      var result8 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr8, len8));
      var ptr9 = dataView(memory0).getInt32(ret + 36, true);
      var len9 = dataView(memory0).getInt32(ret + 40, true);
      var result9 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr9, len9));
      const retVal = {
        status: variant1,
        unsaved: result3,
        metrics: result7,
        handover: {
          writer: result8,
          lines: result9,
        },
      };
      postReturn6(ret);
      return retVal;
    }
    let journalMerge;
    
    function merge(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var ptr1 = utf8Encode(arg1, realloc0, memory0);
      var len1 = utf8EncodedLen;
      const ret = journalMerge(ptr0, len0, ptr1, len1);
      var ptr2 = dataView(memory0).getInt32(ret + 0, true);
      var len2 = dataView(memory0).getInt32(ret + 4, true);
      var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
      const retVal = result2;
      postReturn4(ret);
      return retVal;
    }
    let journalSaved;
    
    function saved(arg0) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      journalSaved(ptr0, len0);
    }
    let journalSaveFailed;
    
    function saveFailed(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var ptr1 = utf8Encode(arg1, realloc0, memory0);
      var len1 = utf8EncodedLen;
      const ret = journalSaveFailed(ptr0, len0, ptr1, len1);
      let variant3;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant3 = undefined;
          break;
        }
        case 1: {
          var ptr2 = dataView(memory0).getInt32(ret + 4, true);
          var len2 = dataView(memory0).getInt32(ret + 8, true);
          var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
          variant3 = result2;
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant3;
      postReturn3(ret);
      return retVal;
    }
    let journalNoticeForModel;
    
    function noticeForModel(arg0) {
      const ret = journalNoticeForModel(arg0 ? 1 : 0);
      let variant1;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant1 = undefined;
          break;
        }
        case 1: {
          var ptr0 = dataView(memory0).getInt32(ret + 4, true);
          var len0 = dataView(memory0).getInt32(ret + 8, true);
          var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
          variant1 = result0;
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant1;
      postReturn3(ret);
      return retVal;
    }
    let journalNextJob;
    
    function nextJob() {
      const ret = journalNextJob();
      let variant7;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant7 = undefined;
          break;
        }
        case 1: {
          let variant6;
          switch (dataView(memory0).getUint8(ret + 4, true)) {
            case 0: {
              var ptr0 = dataView(memory0).getInt32(ret + 8, true);
              var len0 = dataView(memory0).getInt32(ret + 12, true);
              var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
              variant6= {
                tag: 'list-folder',
                val: result0
              };
              break;
            }
            case 1: {
              var len2 = dataView(memory0).getInt32(ret + 12, true);
              var base2 = dataView(memory0).getInt32(ret + 8, true);
              var result2 = [];
              for (let i = 0; i < len2; i++) {
                const base = base2 + i * 8;
                var ptr1 = dataView(memory0).getInt32(base + 0, true);
                var len1 = dataView(memory0).getInt32(base + 4, true);
                var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
                result2.push(result1);
              }
              variant6= {
                tag: 'read-files',
                val: result2
              };
              break;
            }
            case 2: {
              var len4 = dataView(memory0).getInt32(ret + 12, true);
              var base4 = dataView(memory0).getInt32(ret + 8, true);
              var result4 = [];
              for (let i = 0; i < len4; i++) {
                const base = base4 + i * 8;
                var ptr3 = dataView(memory0).getInt32(base + 0, true);
                var len3 = dataView(memory0).getInt32(base + 4, true);
                var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
                result4.push(result3);
              }
              variant6= {
                tag: 'remove',
                val: result4
              };
              break;
            }
            case 3: {
              variant6= {
                tag: 'pause',
              };
              break;
            }
            case 4: {
              variant6= {
                tag: 'redraw',
              };
              break;
            }
            case 5: {
              var ptr5 = dataView(memory0).getInt32(ret + 8, true);
              var len5 = dataView(memory0).getInt32(ret + 12, true);
              var result5 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr5, len5));
              variant6= {
                tag: 'notice',
                val: result5
              };
              break;
            }
            default: {
              throw new TypeError('invalid variant discriminant for Job');
            }
          }
          variant7 = variant6;
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant7;
      postReturn7(ret);
      return retVal;
    }
    let journalListed;
    
    function listed(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var vec3 = arg1;
      var len3 = vec3.length;
      var result3 = realloc0(0, 0, 8, len3 * 16);
      for (let i = 0; i < vec3.length; i++) {
        const e = vec3[i];
        const base = result3 + i * 16;var {name: v1_0, modified: v1_1 } = e;
        var ptr2 = utf8Encode(v1_0, realloc0, memory0);
        var len2 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len2, true);
        dataView(memory0).setInt32(base + 0, ptr2, true);
        dataView(memory0).setFloat64(base + 8, +v1_1, true);
      }
      journalListed(ptr0, len0, result3, len3);
    }
    let journalListFailed;
    
    function listFailed(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var ptr1 = utf8Encode(arg1, realloc0, memory0);
      var len1 = utf8EncodedLen;
      journalListFailed(ptr0, len0, ptr1, len1);
    }
    let journalRemoved;
    
    function removed(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      journalRemoved(ptr0, len0, arg1 ? 1 : 0);
    }
    let journalLoaded;
    
    function loaded(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var variant2 = arg1;
      let variant2_0;
      let variant2_1;
      let variant2_2;
      if (variant2 === null || variant2=== undefined) {
        variant2_0 = 0;
        variant2_1 = 0;
        variant2_2 = 0;
      } else {
        const e = variant2;
        var ptr1 = utf8Encode(e, realloc0, memory0);
        var len1 = utf8EncodedLen;
        variant2_0 = 1;
        variant2_1 = ptr1;
        variant2_2 = len1;
      }
      journalLoaded(ptr0, len0, variant2_0, variant2_1, variant2_2);
    }
    let journalExpire;
    
    function expire(arg0, arg1) {
      journalExpire(+arg0, +arg1);
    }
    let journalNextExpiryJob;
    
    function nextExpiryJob() {
      const ret = journalNextExpiryJob();
      let variant7;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant7 = undefined;
          break;
        }
        case 1: {
          let variant6;
          switch (dataView(memory0).getUint8(ret + 4, true)) {
            case 0: {
              var ptr0 = dataView(memory0).getInt32(ret + 8, true);
              var len0 = dataView(memory0).getInt32(ret + 12, true);
              var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
              variant6= {
                tag: 'list-folder',
                val: result0
              };
              break;
            }
            case 1: {
              var len2 = dataView(memory0).getInt32(ret + 12, true);
              var base2 = dataView(memory0).getInt32(ret + 8, true);
              var result2 = [];
              for (let i = 0; i < len2; i++) {
                const base = base2 + i * 8;
                var ptr1 = dataView(memory0).getInt32(base + 0, true);
                var len1 = dataView(memory0).getInt32(base + 4, true);
                var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
                result2.push(result1);
              }
              variant6= {
                tag: 'read-files',
                val: result2
              };
              break;
            }
            case 2: {
              var len4 = dataView(memory0).getInt32(ret + 12, true);
              var base4 = dataView(memory0).getInt32(ret + 8, true);
              var result4 = [];
              for (let i = 0; i < len4; i++) {
                const base = base4 + i * 8;
                var ptr3 = dataView(memory0).getInt32(base + 0, true);
                var len3 = dataView(memory0).getInt32(base + 4, true);
                var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
                result4.push(result3);
              }
              variant6= {
                tag: 'remove',
                val: result4
              };
              break;
            }
            case 3: {
              variant6= {
                tag: 'pause',
              };
              break;
            }
            case 4: {
              variant6= {
                tag: 'redraw',
              };
              break;
            }
            case 5: {
              var ptr5 = dataView(memory0).getInt32(ret + 8, true);
              var len5 = dataView(memory0).getInt32(ret + 12, true);
              var result5 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr5, len5));
              variant6= {
                tag: 'notice',
                val: result5
              };
              break;
            }
            default: {
              throw new TypeError('invalid variant discriminant for Job');
            }
          }
          variant7 = variant6;
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant7;
      postReturn7(ret);
      return retVal;
    }
    let viewParse;
    
    function parse(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      const ret = viewParse(ptr0, len0, +arg1);
      let variant9;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant9= {
            tag: 'show',
          };
          break;
        }
        case 1: {
          var ptr1 = dataView(memory0).getInt32(ret + 4, true);
          var len1 = dataView(memory0).getInt32(ret + 8, true);
          var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
          variant9= {
            tag: 'close',
            val: result1
          };
          break;
        }
        case 2: {
          var ptr2 = dataView(memory0).getInt32(ret + 4, true);
          var len2 = dataView(memory0).getInt32(ret + 8, true);
          var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
          variant9= {
            tag: 'check',
            val: result2
          };
          break;
        }
        case 3: {
          var ptr3 = dataView(memory0).getInt32(ret + 4, true);
          var len3 = dataView(memory0).getInt32(ret + 8, true);
          var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
          variant9= {
            tag: 'allow',
            val: result3
          };
          break;
        }
        case 4: {
          variant9= {
            tag: 'save',
          };
          break;
        }
        case 5: {
          var ptr4 = dataView(memory0).getInt32(ret + 4, true);
          var len4 = dataView(memory0).getInt32(ret + 8, true);
          var result4 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr4, len4));
          var len7 = dataView(memory0).getInt32(ret + 16, true);
          var base7 = dataView(memory0).getInt32(ret + 12, true);
          var result7 = [];
          for (let i = 0; i < len7; i++) {
            const base = base7 + i * 12;
            var ptr5 = dataView(memory0).getInt32(base + 0, true);
            var len5 = dataView(memory0).getInt32(base + 4, true);
            var result5 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr5, len5));
            let enum6;
            switch (dataView(memory0).getUint8(base + 8, true)) {
              case 0: {
                enum6 = 'nothing';
                break;
              }
              case 1: {
                enum6 = 'conversation';
                break;
              }
              case 2: {
                enum6 = 'all';
                break;
              }
              default: {
                throw new TypeError('invalid discriminant specified for Clearing');
              }
            }
            result7.push({
              label: result5,
              clearing: enum6,
            });
          }
          variant9= {
            tag: 'clear',
            val: {
              text: result4,
              choices: result7,
            }
          };
          break;
        }
        case 6: {
          variant9= {
            tag: 'doctor',
          };
          break;
        }
        case 7: {
          var ptr8 = dataView(memory0).getInt32(ret + 4, true);
          var len8 = dataView(memory0).getInt32(ret + 8, true);
          var result8 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr8, len8));
          variant9= {
            tag: 'usage',
            val: result8
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Request');
        }
      }
      const retVal = variant9;
      postReturn8(ret);
      return retVal;
    }
    let viewTitle;
    
    function title() {
      const ret = viewTitle();
      var ptr0 = dataView(memory0).getInt32(ret + 0, true);
      var len0 = dataView(memory0).getInt32(ret + 4, true);
      var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
      const retVal = result0;
      postReturn4(ret);
      return retVal;
    }
    let viewDraw;
    
    function draw(arg0) {
      var {columns: v0_0, rows: v0_1, isFocused: v0_2, now: v0_3, utcOffsetMinutes: v0_4 } = arg0;
      const ret = viewDraw(toUint32(v0_0), toUint32(v0_1), v0_2 ? 1 : 0, +v0_3, toInt32(v0_4));
      var len13 = dataView(memory0).getInt32(ret + 4, true);
      var base13 = dataView(memory0).getInt32(ret + 0, true);
      var result13 = [];
      for (let i = 0; i < len13; i++) {
        const base = base13 + i * 28;
        let variant12;
        switch (dataView(memory0).getUint8(base + 0, true)) {
          case 0: {
            var len8 = dataView(memory0).getInt32(base + 8, true);
            var base8 = dataView(memory0).getInt32(base + 4, true);
            var result8 = [];
            for (let i = 0; i < len8; i++) {
              const base = base8 + i * 32;
              var len3 = dataView(memory0).getInt32(base + 4, true);
              var base3 = dataView(memory0).getInt32(base + 0, true);
              var result3 = [];
              for (let i = 0; i < len3; i++) {
                const base = base3 + i * 12;
                var ptr1 = dataView(memory0).getInt32(base + 0, true);
                var len1 = dataView(memory0).getInt32(base + 4, true);
                var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
                let enum2;
                switch (dataView(memory0).getUint8(base + 8, true)) {
                  case 0: {
                    enum2 = 'plain';
                    break;
                  }
                  case 1: {
                    enum2 = 'dim';
                    break;
                  }
                  case 2: {
                    enum2 = 'strong';
                    break;
                  }
                  case 3: {
                    enum2 = 'good';
                    break;
                  }
                  case 4: {
                    enum2 = 'bad';
                    break;
                  }
                  case 5: {
                    enum2 = 'busy';
                    break;
                  }
                  case 6: {
                    enum2 = 'github';
                    break;
                  }
                  case 7: {
                    enum2 = 'link';
                    break;
                  }
                  default: {
                    throw new TypeError('invalid discriminant specified for Tone');
                  }
                }
                result3.push({
                  text: result1,
                  tone: enum2,
                });
              }
              let variant5;
              switch (dataView(memory0).getUint8(base + 8, true)) {
                case 0: {
                  variant5 = undefined;
                  break;
                }
                case 1: {
                  let variant4;
                  switch (dataView(memory0).getUint8(base + 12, true)) {
                    case 0: {
                      variant4= {
                        tag: 'all',
                      };
                      break;
                    }
                    case 1: {
                      variant4= {
                        tag: 'failed',
                      };
                      break;
                    }
                    case 2: {
                      variant4= {
                        tag: 'github',
                      };
                      break;
                    }
                    case 3: {
                      variant4= {
                        tag: 'stats',
                      };
                      break;
                    }
                    case 4: {
                      variant4= {
                        tag: 'scope',
                      };
                      break;
                    }
                    case 5: {
                      variant4= {
                        tag: 'search',
                      };
                      break;
                    }
                    case 6: {
                      variant4= {
                        tag: 'end-search',
                      };
                      break;
                    }
                    case 7: {
                      variant4= {
                        tag: 'row',
                        val: dataView(memory0).getInt32(base + 16, true) >>> 0
                      };
                      break;
                    }
                    case 8: {
                      variant4= {
                        tag: 'back',
                      };
                      break;
                    }
                    case 9: {
                      variant4= {
                        tag: 'copy',
                      };
                      break;
                    }
                    case 10: {
                      variant4= {
                        tag: 'run-again',
                      };
                      break;
                    }
                    case 11: {
                      variant4= {
                        tag: 'close',
                      };
                      break;
                    }
                    case 12: {
                      variant4= {
                        tag: 'up',
                      };
                      break;
                    }
                    case 13: {
                      variant4= {
                        tag: 'down',
                      };
                      break;
                    }
                    case 14: {
                      variant4= {
                        tag: 'page-up',
                      };
                      break;
                    }
                    case 15: {
                      variant4= {
                        tag: 'page-down',
                      };
                      break;
                    }
                    case 16: {
                      variant4= {
                        tag: 'home',
                      };
                      break;
                    }
                    case 17: {
                      variant4= {
                        tag: 'end',
                      };
                      break;
                    }
                    case 18: {
                      variant4= {
                        tag: 'scroll',
                        val: dataView(memory0).getInt32(base + 16, true)
                      };
                      break;
                    }
                    default: {
                      throw new TypeError('invalid variant discriminant for PaneAction');
                    }
                  }
                  variant5 = variant4;
                  break;
                }
                default: {
                  throw new TypeError('invalid variant discriminant for option');
                }
              }
              let variant7;
              switch (dataView(memory0).getUint8(base + 20, true)) {
                case 0: {
                  variant7 = undefined;
                  break;
                }
                case 1: {
                  var ptr6 = dataView(memory0).getInt32(base + 24, true);
                  var len6 = dataView(memory0).getInt32(base + 28, true);
                  var result6 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr6, len6));
                  variant7 = result6;
                  break;
                }
                default: {
                  throw new TypeError('invalid variant discriminant for option');
                }
              }
              result8.push({
                spans: result3,
                action: variant5,
                hotkey: variant7,
              });
            }
            variant12= {
              tag: 'cells',
              val: result8
            };
            break;
          }
          case 1: {
            var ptr9 = dataView(memory0).getInt32(base + 4, true);
            var len9 = dataView(memory0).getInt32(base + 8, true);
            var result9 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr9, len9));
            var ptr10 = dataView(memory0).getInt32(base + 12, true);
            var len10 = dataView(memory0).getInt32(base + 16, true);
            var result10 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr10, len10));
            var ptr11 = dataView(memory0).getInt32(base + 20, true);
            var len11 = dataView(memory0).getInt32(base + 24, true);
            var result11 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr11, len11));
            variant12= {
              tag: 'search',
              val: {
                label: result9,
                submitLabel: result10,
                text: result11,
              }
            };
            break;
          }
          default: {
            throw new TypeError('invalid variant discriminant for Line');
          }
        }
        result13.push(variant12);
      }
      let variant14;
      switch (dataView(memory0).getUint8(ret + 8, true)) {
        case 0: {
          variant14= {
            tag: 'all',
          };
          break;
        }
        case 1: {
          variant14= {
            tag: 'failed',
          };
          break;
        }
        case 2: {
          variant14= {
            tag: 'github',
          };
          break;
        }
        case 3: {
          variant14= {
            tag: 'stats',
          };
          break;
        }
        case 4: {
          variant14= {
            tag: 'scope',
          };
          break;
        }
        case 5: {
          variant14= {
            tag: 'search',
          };
          break;
        }
        case 6: {
          variant14= {
            tag: 'end-search',
          };
          break;
        }
        case 7: {
          variant14= {
            tag: 'row',
            val: dataView(memory0).getInt32(ret + 12, true) >>> 0
          };
          break;
        }
        case 8: {
          variant14= {
            tag: 'back',
          };
          break;
        }
        case 9: {
          variant14= {
            tag: 'copy',
          };
          break;
        }
        case 10: {
          variant14= {
            tag: 'run-again',
          };
          break;
        }
        case 11: {
          variant14= {
            tag: 'close',
          };
          break;
        }
        case 12: {
          variant14= {
            tag: 'up',
          };
          break;
        }
        case 13: {
          variant14= {
            tag: 'down',
          };
          break;
        }
        case 14: {
          variant14= {
            tag: 'page-up',
          };
          break;
        }
        case 15: {
          variant14= {
            tag: 'page-down',
          };
          break;
        }
        case 16: {
          variant14= {
            tag: 'home',
          };
          break;
        }
        case 17: {
          variant14= {
            tag: 'end',
          };
          break;
        }
        case 18: {
          variant14= {
            tag: 'scroll',
            val: dataView(memory0).getInt32(ret + 12, true)
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for PaneAction');
        }
      }
      var bool15 = dataView(memory0).getUint8(ret + 16, true);
      var bool16 = dataView(memory0).getUint8(ret + 17, true);
      const retVal = {
        lines: result13,
        focus: variant14,
        isTicking: bool15 == 0 ? false : (bool15 == 1 ? true : throwInvalidBool()),
        isLoading: bool16 == 0 ? false : (bool16 == 1 ? true : throwInvalidBool()),
      };
      postReturn9(ret);
      return retVal;
    }
    let viewPrint;
    
    function print(arg0) {
      var {columns: v0_0, rows: v0_1, isFocused: v0_2, now: v0_3, utcOffsetMinutes: v0_4 } = arg0;
      const ret = viewPrint(toUint32(v0_0), toUint32(v0_1), v0_2 ? 1 : 0, +v0_3, toInt32(v0_4));
      var ptr1 = dataView(memory0).getInt32(ret + 0, true);
      var len1 = dataView(memory0).getInt32(ret + 4, true);
      var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
      const retVal = result1;
      postReturn4(ret);
      return retVal;
    }
    let viewAct;
    
    function act(arg0) {
      var variant0 = arg0;
      let variant0_0;
      let variant0_1;
      switch (variant0.tag) {
        case 'all': {
          variant0_0 = 0;
          variant0_1 = 0;
          break;
        }
        case 'failed': {
          variant0_0 = 1;
          variant0_1 = 0;
          break;
        }
        case 'github': {
          variant0_0 = 2;
          variant0_1 = 0;
          break;
        }
        case 'stats': {
          variant0_0 = 3;
          variant0_1 = 0;
          break;
        }
        case 'scope': {
          variant0_0 = 4;
          variant0_1 = 0;
          break;
        }
        case 'search': {
          variant0_0 = 5;
          variant0_1 = 0;
          break;
        }
        case 'end-search': {
          variant0_0 = 6;
          variant0_1 = 0;
          break;
        }
        case 'row': {
          const e = variant0.val;
          variant0_0 = 7;
          variant0_1 = toUint32(e);
          break;
        }
        case 'back': {
          variant0_0 = 8;
          variant0_1 = 0;
          break;
        }
        case 'copy': {
          variant0_0 = 9;
          variant0_1 = 0;
          break;
        }
        case 'run-again': {
          variant0_0 = 10;
          variant0_1 = 0;
          break;
        }
        case 'close': {
          variant0_0 = 11;
          variant0_1 = 0;
          break;
        }
        case 'up': {
          variant0_0 = 12;
          variant0_1 = 0;
          break;
        }
        case 'down': {
          variant0_0 = 13;
          variant0_1 = 0;
          break;
        }
        case 'page-up': {
          variant0_0 = 14;
          variant0_1 = 0;
          break;
        }
        case 'page-down': {
          variant0_0 = 15;
          variant0_1 = 0;
          break;
        }
        case 'home': {
          variant0_0 = 16;
          variant0_1 = 0;
          break;
        }
        case 'end': {
          variant0_0 = 17;
          variant0_1 = 0;
          break;
        }
        case 'scroll': {
          const e = variant0.val;
          variant0_0 = 18;
          variant0_1 = toInt32(e);
          break;
        }
        default: {
          throw new TypeError(`invalid variant tag value \`${JSON.stringify(variant0.tag)}\` (received \`${variant0}\`) specified for \`PaneAction\``);
        }
      }
      const ret = viewAct(variant0_0, variant0_1);
      let variant4;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          let variant1;
          switch (dataView(memory0).getUint8(ret + 4, true)) {
            case 0: {
              variant1= {
                tag: 'all',
              };
              break;
            }
            case 1: {
              variant1= {
                tag: 'failed',
              };
              break;
            }
            case 2: {
              variant1= {
                tag: 'github',
              };
              break;
            }
            case 3: {
              variant1= {
                tag: 'stats',
              };
              break;
            }
            case 4: {
              variant1= {
                tag: 'scope',
              };
              break;
            }
            case 5: {
              variant1= {
                tag: 'search',
              };
              break;
            }
            case 6: {
              variant1= {
                tag: 'end-search',
              };
              break;
            }
            case 7: {
              variant1= {
                tag: 'row',
                val: dataView(memory0).getInt32(ret + 8, true) >>> 0
              };
              break;
            }
            case 8: {
              variant1= {
                tag: 'back',
              };
              break;
            }
            case 9: {
              variant1= {
                tag: 'copy',
              };
              break;
            }
            case 10: {
              variant1= {
                tag: 'run-again',
              };
              break;
            }
            case 11: {
              variant1= {
                tag: 'close',
              };
              break;
            }
            case 12: {
              variant1= {
                tag: 'up',
              };
              break;
            }
            case 13: {
              variant1= {
                tag: 'down',
              };
              break;
            }
            case 14: {
              variant1= {
                tag: 'page-up',
              };
              break;
            }
            case 15: {
              variant1= {
                tag: 'page-down',
              };
              break;
            }
            case 16: {
              variant1= {
                tag: 'home',
              };
              break;
            }
            case 17: {
              variant1= {
                tag: 'end',
              };
              break;
            }
            case 18: {
              variant1= {
                tag: 'scroll',
                val: dataView(memory0).getInt32(ret + 8, true)
              };
              break;
            }
            default: {
              throw new TypeError('invalid variant discriminant for PaneAction');
            }
          }
          variant4= {
            tag: 'focus',
            val: variant1
          };
          break;
        }
        case 1: {
          variant4= {
            tag: 'focus-search',
          };
          break;
        }
        case 2: {
          var ptr2 = dataView(memory0).getInt32(ret + 4, true);
          var len2 = dataView(memory0).getInt32(ret + 8, true);
          var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
          variant4= {
            tag: 'copy',
            val: result2
          };
          break;
        }
        case 3: {
          var ptr3 = dataView(memory0).getInt32(ret + 4, true);
          var len3 = dataView(memory0).getInt32(ret + 8, true);
          var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
          variant4= {
            tag: 'fill',
            val: result3
          };
          break;
        }
        case 4: {
          variant4= {
            tag: 'close',
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Reaction');
        }
      }
      const retVal = variant4;
      postReturn10(ret);
      return retVal;
    }
    let viewCopied;
    
    function copied(arg0) {
      const ret = viewCopied(arg0 ? 1 : 0);
      var ptr0 = dataView(memory0).getInt32(ret + 0, true);
      var len0 = dataView(memory0).getInt32(ret + 4, true);
      var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
      const retVal = result0;
      postReturn4(ret);
      return retVal;
    }
    let viewFocused;
    
    function focused(arg0) {
      var variant0 = arg0;
      let variant0_0;
      let variant0_1;
      switch (variant0.tag) {
        case 'all': {
          variant0_0 = 0;
          variant0_1 = 0;
          break;
        }
        case 'failed': {
          variant0_0 = 1;
          variant0_1 = 0;
          break;
        }
        case 'github': {
          variant0_0 = 2;
          variant0_1 = 0;
          break;
        }
        case 'stats': {
          variant0_0 = 3;
          variant0_1 = 0;
          break;
        }
        case 'scope': {
          variant0_0 = 4;
          variant0_1 = 0;
          break;
        }
        case 'search': {
          variant0_0 = 5;
          variant0_1 = 0;
          break;
        }
        case 'end-search': {
          variant0_0 = 6;
          variant0_1 = 0;
          break;
        }
        case 'row': {
          const e = variant0.val;
          variant0_0 = 7;
          variant0_1 = toUint32(e);
          break;
        }
        case 'back': {
          variant0_0 = 8;
          variant0_1 = 0;
          break;
        }
        case 'copy': {
          variant0_0 = 9;
          variant0_1 = 0;
          break;
        }
        case 'run-again': {
          variant0_0 = 10;
          variant0_1 = 0;
          break;
        }
        case 'close': {
          variant0_0 = 11;
          variant0_1 = 0;
          break;
        }
        case 'up': {
          variant0_0 = 12;
          variant0_1 = 0;
          break;
        }
        case 'down': {
          variant0_0 = 13;
          variant0_1 = 0;
          break;
        }
        case 'page-up': {
          variant0_0 = 14;
          variant0_1 = 0;
          break;
        }
        case 'page-down': {
          variant0_0 = 15;
          variant0_1 = 0;
          break;
        }
        case 'home': {
          variant0_0 = 16;
          variant0_1 = 0;
          break;
        }
        case 'end': {
          variant0_0 = 17;
          variant0_1 = 0;
          break;
        }
        case 'scroll': {
          const e = variant0.val;
          variant0_0 = 18;
          variant0_1 = toInt32(e);
          break;
        }
        default: {
          throw new TypeError(`invalid variant tag value \`${JSON.stringify(variant0.tag)}\` (received \`${variant0}\`) specified for \`PaneAction\``);
        }
      }
      viewFocused(variant0_0, variant0_1);
    }
    let viewSearch;
    
    function search(arg0) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      viewSearch(ptr0, len0);
    }
    let viewNextExport;
    
    function nextExport() {
      const ret = viewNextExport();
      let variant2;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant2 = undefined;
          break;
        }
        case 1: {
          var ptr0 = dataView(memory0).getInt32(ret + 4, true);
          var len0 = dataView(memory0).getInt32(ret + 8, true);
          var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
          var ptr1 = dataView(memory0).getInt32(ret + 12, true);
          var len1 = dataView(memory0).getInt32(ret + 16, true);
          var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
          variant2 = {
            path: result0,
            text: result1,
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for option');
        }
      }
      const retVal = variant2;
      postReturn11(ret);
      return retVal;
    }
    let viewExportReport;
    
    function exportReport(arg0, arg1) {
      var vec1 = arg0;
      var len1 = vec1.length;
      var result1 = realloc0(0, 0, 4, len1 * 8);
      for (let i = 0; i < vec1.length; i++) {
        const e = vec1[i];
        const base = result1 + i * 8;var ptr0 = utf8Encode(e, realloc0, memory0);
        var len0 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 4, len0, true);
        dataView(memory0).setInt32(base + 0, ptr0, true);
      }
      var variant6 = arg1;
      let variant6_0;
      let variant6_1;
      let variant6_2;
      let variant6_3;
      let variant6_4;
      let variant6_5;
      if (variant6 === null || variant6=== undefined) {
        variant6_0 = 0;
        variant6_1 = 0;
        variant6_2 = 0;
        variant6_3 = 0;
        variant6_4 = 0;
        variant6_5 = 0;
      } else {
        const e = variant6;
        var {path: v2_0, cause: v2_1 } = e;
        var ptr3 = utf8Encode(v2_0, realloc0, memory0);
        var len3 = utf8EncodedLen;
        var variant5 = v2_1;
        let variant5_0;
        let variant5_1;
        let variant5_2;
        if (variant5 === null || variant5=== undefined) {
          variant5_0 = 0;
          variant5_1 = 0;
          variant5_2 = 0;
        } else {
          const e = variant5;
          var ptr4 = utf8Encode(e, realloc0, memory0);
          var len4 = utf8EncodedLen;
          variant5_0 = 1;
          variant5_1 = ptr4;
          variant5_2 = len4;
        }
        variant6_0 = 1;
        variant6_1 = ptr3;
        variant6_2 = len3;
        variant6_3 = variant5_0;
        variant6_4 = variant5_1;
        variant6_5 = variant5_2;
      }
      const ret = viewExportReport(result1, len1, variant6_0, variant6_1, variant6_2, variant6_3, variant6_4, variant6_5);
      var ptr7 = dataView(memory0).getInt32(ret + 0, true);
      var len7 = dataView(memory0).getInt32(ret + 4, true);
      var result7 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr7, len7));
      const retVal = result7;
      postReturn4(ret);
      return retVal;
    }
    let viewClear;
    
    function clear(arg0) {
      var val0 = arg0;
      let enum0;
      switch (val0) {
        case 'nothing': {
          enum0 = 0;
          break;
        }
        case 'conversation': {
          enum0 = 1;
          break;
        }
        case 'all': {
          enum0 = 2;
          break;
        }
        default: {
          if ((arg0) instanceof Error) {
            console.error(arg0);
          }
          
          throw new TypeError(`"${val0}" is not one of the cases of clearing`);
        }
      }
      viewClear(enum0);
    }
    let viewCleared;
    
    function cleared() {
      const ret = viewCleared();
      var ptr0 = dataView(memory0).getInt32(ret + 0, true);
      var len0 = dataView(memory0).getInt32(ret + 4, true);
      var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
      const retVal = result0;
      postReturn4(ret);
      return retVal;
    }
    let viewClosed;
    
    function closed() {
      viewClosed();
    }
    guardConfigure = exports0['command-log:core/guard#configure'];
    guardJudge = exports0['command-log:core/guard#judge'];
    guardJudgeCall = exports0['command-log:core/guard#judge-call'];
    guardObject = exports0['command-log:core/guard#object'];
    guardQuestion = exports0['command-log:core/guard#question'];
    guardExplain = exports0['command-log:core/guard#explain'];
    guardAllow = exports0['command-log:core/guard#allow'];
    guardSample = exports0['command-log:core/guard#sample'];
    guardDoctor = exports0['command-log:core/guard#doctor'];
    journalBegin = exports0['command-log:core/journal#begin'];
    journalAdopt = exports0['command-log:core/journal#adopt'];
    journalObserve = exports0['command-log:core/journal#observe'];
    journalNotify = exports0['command-log:core/journal#notify'];
    journalStopped = exports0['command-log:core/journal#stopped'];
    journalTurnCompleted = exports0['command-log:core/journal#turn-completed'];
    journalSummarize = exports0['command-log:core/journal#summarize'];
    journalMerge = exports0['command-log:core/journal#merge'];
    journalSaved = exports0['command-log:core/journal#saved'];
    journalSaveFailed = exports0['command-log:core/journal#save-failed'];
    journalNoticeForModel = exports0['command-log:core/journal#notice-for-model'];
    journalNextJob = exports0['command-log:core/journal#next-job'];
    journalListed = exports0['command-log:core/journal#listed'];
    journalListFailed = exports0['command-log:core/journal#list-failed'];
    journalRemoved = exports0['command-log:core/journal#removed'];
    journalLoaded = exports0['command-log:core/journal#loaded'];
    journalExpire = exports0['command-log:core/journal#expire'];
    journalNextExpiryJob = exports0['command-log:core/journal#next-expiry-job'];
    viewParse = exports0['command-log:core/view#parse'];
    viewTitle = exports0['command-log:core/view#title'];
    viewDraw = exports0['command-log:core/view#draw'];
    viewPrint = exports0['command-log:core/view#print'];
    viewAct = exports0['command-log:core/view#act'];
    viewCopied = exports0['command-log:core/view#copied'];
    viewFocused = exports0['command-log:core/view#focused'];
    viewSearch = exports0['command-log:core/view#search'];
    viewNextExport = exports0['command-log:core/view#next-export'];
    viewExportReport = exports0['command-log:core/view#export-report'];
    viewClear = exports0['command-log:core/view#clear'];
    viewCleared = exports0['command-log:core/view#cleared'];
    viewClosed = exports0['command-log:core/view#closed'];
    const guard = {
      allow: allow,
      configure: configure,
      doctor: doctor,
      explain: explain,
      judge: judge,
      judgeCall: judgeCall,
      object: object,
      question: question,
      sample: sample,
      
    };
    const journal = {
      adopt: adopt,
      begin: begin,
      expire: expire,
      listFailed: listFailed,
      listed: listed,
      loaded: loaded,
      merge: merge,
      nextExpiryJob: nextExpiryJob,
      nextJob: nextJob,
      noticeForModel: noticeForModel,
      notify: notify,
      observe: observe,
      removed: removed,
      saveFailed: saveFailed,
      saved: saved,
      stopped: stopped,
      summarize: summarize,
      turnCompleted: turnCompleted,
      
    };
    const view = {
      act: act,
      clear: clear,
      cleared: cleared,
      closed: closed,
      copied: copied,
      draw: draw,
      exportReport: exportReport,
      focused: focused,
      nextExport: nextExport,
      parse: parse,
      print: print,
      search: search,
      title: title,
      
    };
    
    return { guard, journal, view, 'command-log:core/guard': guard, 'command-log:core/journal': journal, 'command-log:core/view': view,  };
  })();
  let promise, resolve, reject;
  function runNext (value) {
    try {
      let done;
      do {
        ({ value, done } = gen.next(value));
      } while (!(value instanceof Promise) && !done);
      if (done) {
        if (resolve) return resolve(value);
        else return value;
      }
      if (!promise) promise = new Promise((_resolve, _reject) => (resolve = _resolve, reject = _reject));
      value.then(nextVal => done ? resolve() : runNext(nextVal), reject);
    }
    catch (e) {
      if (reject) reject(e);
      else throw e;
    }
  }
  const maybeSyncReturn = runNext(null);
  return promise || maybeSyncReturn;
}
