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
    ({ exports: exports0 } = instantiateCore(module0));
    memory0 = exports0.memory;
    realloc0 = exports0.cabi_realloc;
    postReturn0 = exports0['cabi_post_command-log:core/guard#configure'];
    postReturn1 = exports0['cabi_post_command-log:core/guard#judge'];
    postReturn2 = exports0['cabi_post_command-log:core/guard#doctor'];
    postReturn3 = exports0['cabi_post_command-log:core/guard#allow'];
    postReturn4 = exports0['cabi_post_command-log:core/journal#summarize'];
    postReturn5 = exports0['cabi_post_command-log:core/journal#notice-for-model'];
    postReturn6 = exports0['cabi_post_command-log:core/journal#next-expiry-job'];
    postReturn7 = exports0['cabi_post_command-log:core/view#parse'];
    postReturn8 = exports0['cabi_post_command-log:core/view#draw'];
    postReturn9 = exports0['cabi_post_command-log:core/view#act'];
    postReturn10 = exports0['cabi_post_command-log:core/view#next-export'];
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
      postReturn2(ret);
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
      postReturn3(ret);
      return retVal;
    }
    let guardSample;
    
    function sample() {
      const ret = guardSample();
      var ptr0 = dataView(memory0).getInt32(ret + 0, true);
      var len0 = dataView(memory0).getInt32(ret + 4, true);
      var result0 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr0, len0));
      const retVal = result0;
      postReturn2(ret);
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
      postReturn2(ret);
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
    
    function adopt(arg0, arg1) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      var ptr1 = utf8Encode(arg1, realloc0, memory0);
      var len1 = utf8EncodedLen;
      journalAdopt(ptr0, len0, ptr1, len1);
    }
    let journalObserve;
    
    function observe(arg0) {
      var vec27 = arg0;
      var len27 = vec27.length;
      var result27 = realloc0(0, 0, 8, len27 * 216);
      for (let i = 0; i < vec27.length; i++) {
        const e = vec27[i];
        const base = result27 + i * 216;var {id: v0_0, tool: v0_1, command: v0_2, description: v0_3, folder: v0_4, session: v0_5, agent: v0_6, plugin: v0_7, isInline: v0_8, started: v0_9, asked: v0_10, ran: v0_11, ended: v0_12, guarded: v0_13, reply: v0_14 } = e;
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
        var ptr4 = utf8Encode(v0_3, realloc0, memory0);
        var len4 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 28, len4, true);
        dataView(memory0).setInt32(base + 24, ptr4, true);
        var ptr5 = utf8Encode(v0_4, realloc0, memory0);
        var len5 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 36, len5, true);
        dataView(memory0).setInt32(base + 32, ptr5, true);
        var ptr6 = utf8Encode(v0_5, realloc0, memory0);
        var len6 = utf8EncodedLen;
        dataView(memory0).setInt32(base + 44, len6, true);
        dataView(memory0).setInt32(base + 40, ptr6, true);
        var variant8 = v0_6;
        if (variant8 === null || variant8=== undefined) {
          dataView(memory0).setInt8(base + 48, 0, true);
        } else {
          const e = variant8;
          dataView(memory0).setInt8(base + 48, 1, true);
          var ptr7 = utf8Encode(e, realloc0, memory0);
          var len7 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 56, len7, true);
          dataView(memory0).setInt32(base + 52, ptr7, true);
        }
        var variant10 = v0_7;
        if (variant10 === null || variant10=== undefined) {
          dataView(memory0).setInt8(base + 60, 0, true);
        } else {
          const e = variant10;
          dataView(memory0).setInt8(base + 60, 1, true);
          var ptr9 = utf8Encode(e, realloc0, memory0);
          var len9 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 68, len9, true);
          dataView(memory0).setInt32(base + 64, ptr9, true);
        }
        dataView(memory0).setInt8(base + 72, v0_8 ? 1 : 0, true);
        dataView(memory0).setFloat64(base + 80, +v0_9, true);
        var variant11 = v0_10;
        if (variant11 === null || variant11=== undefined) {
          dataView(memory0).setInt8(base + 88, 0, true);
        } else {
          const e = variant11;
          dataView(memory0).setInt8(base + 88, 1, true);
          dataView(memory0).setFloat64(base + 96, +e, true);
        }
        var variant12 = v0_11;
        if (variant12 === null || variant12=== undefined) {
          dataView(memory0).setInt8(base + 104, 0, true);
        } else {
          const e = variant12;
          dataView(memory0).setInt8(base + 104, 1, true);
          dataView(memory0).setFloat64(base + 112, +e, true);
        }
        var variant13 = v0_12;
        if (variant13 === null || variant13=== undefined) {
          dataView(memory0).setInt8(base + 120, 0, true);
        } else {
          const e = variant13;
          dataView(memory0).setInt8(base + 120, 1, true);
          dataView(memory0).setFloat64(base + 128, +e, true);
        }
        var variant18 = v0_13;
        if (variant18 === null || variant18=== undefined) {
          dataView(memory0).setInt8(base + 136, 0, true);
        } else {
          const e = variant18;
          dataView(memory0).setInt8(base + 136, 1, true);
          var {decision: v14_0, writes: v14_1 } = e;
          var val15 = v14_0;
          let enum15;
          switch (val15) {
            case 'pass': {
              enum15 = 0;
              break;
            }
            case 'ask': {
              enum15 = 1;
              break;
            }
            case 'deny': {
              enum15 = 2;
              break;
            }
            default: {
              if ((v14_0) instanceof Error) {
                console.error(v14_0);
              }
              
              throw new TypeError(`"${val15}" is not one of the cases of decision`);
            }
          }
          dataView(memory0).setInt8(base + 140, enum15, true);
          var vec17 = v14_1;
          var len17 = vec17.length;
          var result17 = realloc0(0, 0, 4, len17 * 8);
          for (let i = 0; i < vec17.length; i++) {
            const e = vec17[i];
            const base = result17 + i * 8;var ptr16 = utf8Encode(e, realloc0, memory0);
            var len16 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 4, len16, true);
            dataView(memory0).setInt32(base + 0, ptr16, true);
          }
          dataView(memory0).setInt32(base + 148, len17, true);
          dataView(memory0).setInt32(base + 144, result17, true);
        }
        var variant26 = v0_14;
        if (variant26 === null || variant26=== undefined) {
          dataView(memory0).setInt8(base + 152, 0, true);
        } else {
          const e = variant26;
          dataView(memory0).setInt8(base + 152, 1, true);
          var {isError: v19_0, isAborted: v19_1, text: v19_2, task: v19_3, timeoutMs: v19_4, exitMeaning: v19_5 } = e;
          dataView(memory0).setInt8(base + 160, v19_0 ? 1 : 0, true);
          dataView(memory0).setInt8(base + 161, v19_1 ? 1 : 0, true);
          var ptr20 = utf8Encode(v19_2, realloc0, memory0);
          var len20 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 168, len20, true);
          dataView(memory0).setInt32(base + 164, ptr20, true);
          var variant22 = v19_3;
          if (variant22 === null || variant22=== undefined) {
            dataView(memory0).setInt8(base + 172, 0, true);
          } else {
            const e = variant22;
            dataView(memory0).setInt8(base + 172, 1, true);
            var ptr21 = utf8Encode(e, realloc0, memory0);
            var len21 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 180, len21, true);
            dataView(memory0).setInt32(base + 176, ptr21, true);
          }
          var variant23 = v19_4;
          if (variant23 === null || variant23=== undefined) {
            dataView(memory0).setInt8(base + 184, 0, true);
          } else {
            const e = variant23;
            dataView(memory0).setInt8(base + 184, 1, true);
            dataView(memory0).setFloat64(base + 192, +e, true);
          }
          var variant25 = v19_5;
          if (variant25 === null || variant25=== undefined) {
            dataView(memory0).setInt8(base + 200, 0, true);
          } else {
            const e = variant25;
            dataView(memory0).setInt8(base + 200, 1, true);
            var ptr24 = utf8Encode(e, realloc0, memory0);
            var len24 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 208, len24, true);
            dataView(memory0).setInt32(base + 204, ptr24, true);
          }
        }
      }
      journalObserve(result27, len27);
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
      const retVal = {
        status: variant1,
        unsaved: result3,
        metrics: result7,
        handover: result8,
      };
      postReturn4(ret);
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
      postReturn2(ret);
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
      postReturn5(ret);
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
      postReturn5(ret);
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
      postReturn6(ret);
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
      postReturn6(ret);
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
      postReturn7(ret);
      return retVal;
    }
    let viewDraw;
    
    function draw(arg0) {
      var {columns: v0_0, rows: v0_1, isFocused: v0_2, now: v0_3, utcOffsetMinutes: v0_4 } = arg0;
      const ret = viewDraw(toUint32(v0_0), toUint32(v0_1), v0_2 ? 1 : 0, +v0_3, toInt32(v0_4));
      var len11 = dataView(memory0).getInt32(ret + 4, true);
      var base11 = dataView(memory0).getInt32(ret + 0, true);
      var result11 = [];
      for (let i = 0; i < len11; i++) {
        const base = base11 + i * 12;
        let variant10;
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
            variant10= {
              tag: 'cells',
              val: result8
            };
            break;
          }
          case 1: {
            var ptr9 = dataView(memory0).getInt32(base + 4, true);
            var len9 = dataView(memory0).getInt32(base + 8, true);
            var result9 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr9, len9));
            variant10= {
              tag: 'search',
              val: result9
            };
            break;
          }
          default: {
            throw new TypeError('invalid variant discriminant for Line');
          }
        }
        result11.push(variant10);
      }
      let variant12;
      switch (dataView(memory0).getUint8(ret + 8, true)) {
        case 0: {
          variant12= {
            tag: 'all',
          };
          break;
        }
        case 1: {
          variant12= {
            tag: 'failed',
          };
          break;
        }
        case 2: {
          variant12= {
            tag: 'github',
          };
          break;
        }
        case 3: {
          variant12= {
            tag: 'stats',
          };
          break;
        }
        case 4: {
          variant12= {
            tag: 'scope',
          };
          break;
        }
        case 5: {
          variant12= {
            tag: 'search',
          };
          break;
        }
        case 6: {
          variant12= {
            tag: 'end-search',
          };
          break;
        }
        case 7: {
          variant12= {
            tag: 'row',
            val: dataView(memory0).getInt32(ret + 12, true) >>> 0
          };
          break;
        }
        case 8: {
          variant12= {
            tag: 'back',
          };
          break;
        }
        case 9: {
          variant12= {
            tag: 'copy',
          };
          break;
        }
        case 10: {
          variant12= {
            tag: 'run-again',
          };
          break;
        }
        case 11: {
          variant12= {
            tag: 'close',
          };
          break;
        }
        case 12: {
          variant12= {
            tag: 'up',
          };
          break;
        }
        case 13: {
          variant12= {
            tag: 'down',
          };
          break;
        }
        case 14: {
          variant12= {
            tag: 'page-up',
          };
          break;
        }
        case 15: {
          variant12= {
            tag: 'page-down',
          };
          break;
        }
        case 16: {
          variant12= {
            tag: 'home',
          };
          break;
        }
        case 17: {
          variant12= {
            tag: 'end',
          };
          break;
        }
        case 18: {
          variant12= {
            tag: 'scroll',
            val: dataView(memory0).getInt32(ret + 12, true)
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for PaneAction');
        }
      }
      var bool13 = dataView(memory0).getUint8(ret + 16, true);
      var bool14 = dataView(memory0).getUint8(ret + 17, true);
      const retVal = {
        lines: result11,
        focus: variant12,
        isTicking: bool13 == 0 ? false : (bool13 == 1 ? true : throwInvalidBool()),
        isLoading: bool14 == 0 ? false : (bool14 == 1 ? true : throwInvalidBool()),
      };
      postReturn8(ret);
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
      postReturn2(ret);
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
      postReturn9(ret);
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
      postReturn10(ret);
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
      postReturn2(ret);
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
      postReturn2(ret);
      return retVal;
    }
    let viewClosed;
    
    function closed() {
      viewClosed();
    }
    guardConfigure = exports0['command-log:core/guard#configure'];
    guardJudge = exports0['command-log:core/guard#judge'];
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
    viewDraw = exports0['command-log:core/view#draw'];
    viewPrint = exports0['command-log:core/view#print'];
    viewAct = exports0['command-log:core/view#act'];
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
      draw: draw,
      exportReport: exportReport,
      focused: focused,
      nextExport: nextExport,
      parse: parse,
      print: print,
      search: search,
      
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
