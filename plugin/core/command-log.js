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
    postReturn6 = exports0['cabi_post_command-log:core/journal#next-chore'];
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
      let variant23;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant23= {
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
          variant23= {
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
          var len19 = dataView(memory0).getInt32(ret + 28, true);
          var base19 = dataView(memory0).getInt32(ret + 24, true);
          var result19 = [];
          for (let i = 0; i < len19; i++) {
            const base = base19 + i * 32;
            var ptr13 = dataView(memory0).getInt32(base + 0, true);
            var len13 = dataView(memory0).getInt32(base + 4, true);
            var result13 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr13, len13));
            var ptr14 = dataView(memory0).getInt32(base + 8, true);
            var len14 = dataView(memory0).getInt32(base + 12, true);
            var result14 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr14, len14));
            var bool15 = dataView(memory0).getUint8(base + 16, true);
            var bool16 = dataView(memory0).getUint8(base + 17, true);
            let variant18;
            switch (dataView(memory0).getUint8(base + 20, true)) {
              case 0: {
                variant18 = undefined;
                break;
              }
              case 1: {
                var ptr17 = dataView(memory0).getInt32(base + 24, true);
                var len17 = dataView(memory0).getInt32(base + 28, true);
                var result17 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr17, len17));
                variant18 = result17;
                break;
              }
              default: {
                throw new TypeError('invalid variant discriminant for option');
              }
            }
            result19.push({
              operation: result13,
              summary: result14,
              irreversible: bool15 == 0 ? false : (bool15 == 1 ? true : throwInvalidBool()),
              unsure: bool16 == 0 ? false : (bool16 == 1 ? true : throwInvalidBool()),
              rule: variant18,
            });
          }
          var len22 = dataView(memory0).getInt32(ret + 36, true);
          var base22 = dataView(memory0).getInt32(ret + 32, true);
          var result22 = [];
          for (let i = 0; i < len22; i++) {
            const base = base22 + i * 16;
            var ptr20 = dataView(memory0).getInt32(base + 0, true);
            var len20 = dataView(memory0).getInt32(base + 4, true);
            var result20 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr20, len20));
            var ptr21 = dataView(memory0).getInt32(base + 8, true);
            var len21 = dataView(memory0).getInt32(base + 12, true);
            var result21 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr21, len21));
            result22.push({
              title: result20,
              body: result21,
            });
          }
          variant23= {
            tag: 'writes',
            val: {
              decision: enum10,
              reason: result11,
              refusal: result12,
              writes: result19,
              previews: result22,
            }
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Answer');
        }
      }
      const retVal = variant23;
      postReturn1(ret);
      return retVal;
    }
    let guardExplain;
    
    function explain(arg0) {
      var variant14 = arg0;
      let variant14_0;
      let variant14_1;
      let variant14_2;
      let variant14_3;
      let variant14_4;
      let variant14_5;
      let variant14_6;
      let variant14_7;
      let variant14_8;
      let variant14_9;
      if (variant14 === null || variant14=== undefined) {
        variant14_0 = 0;
        variant14_1 = 0;
        variant14_2 = 0;
        variant14_3 = 0;
        variant14_4 = 0;
        variant14_5 = 0;
        variant14_6 = 0;
        variant14_7 = 0;
        variant14_8 = 0;
        variant14_9 = 0;
      } else {
        const e = variant14;
        var {decision: v0_0, reason: v0_1, refusal: v0_2, writes: v0_3, previews: v0_4 } = e;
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
        var vec9 = v0_3;
        var len9 = vec9.length;
        var result9 = realloc0(0, 0, 4, len9 * 32);
        for (let i = 0; i < vec9.length; i++) {
          const e = vec9[i];
          const base = result9 + i * 32;var {operation: v4_0, summary: v4_1, irreversible: v4_2, unsure: v4_3, rule: v4_4 } = e;
          var ptr5 = utf8Encode(v4_0, realloc0, memory0);
          var len5 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 4, len5, true);
          dataView(memory0).setInt32(base + 0, ptr5, true);
          var ptr6 = utf8Encode(v4_1, realloc0, memory0);
          var len6 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 12, len6, true);
          dataView(memory0).setInt32(base + 8, ptr6, true);
          dataView(memory0).setInt8(base + 16, v4_2 ? 1 : 0, true);
          dataView(memory0).setInt8(base + 17, v4_3 ? 1 : 0, true);
          var variant8 = v4_4;
          if (variant8 === null || variant8=== undefined) {
            dataView(memory0).setInt8(base + 20, 0, true);
          } else {
            const e = variant8;
            dataView(memory0).setInt8(base + 20, 1, true);
            var ptr7 = utf8Encode(e, realloc0, memory0);
            var len7 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 28, len7, true);
            dataView(memory0).setInt32(base + 24, ptr7, true);
          }
        }
        var vec13 = v0_4;
        var len13 = vec13.length;
        var result13 = realloc0(0, 0, 4, len13 * 16);
        for (let i = 0; i < vec13.length; i++) {
          const e = vec13[i];
          const base = result13 + i * 16;var {title: v10_0, body: v10_1 } = e;
          var ptr11 = utf8Encode(v10_0, realloc0, memory0);
          var len11 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 4, len11, true);
          dataView(memory0).setInt32(base + 0, ptr11, true);
          var ptr12 = utf8Encode(v10_1, realloc0, memory0);
          var len12 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 12, len12, true);
          dataView(memory0).setInt32(base + 8, ptr12, true);
        }
        variant14_0 = 1;
        variant14_1 = enum1;
        variant14_2 = ptr2;
        variant14_3 = len2;
        variant14_4 = ptr3;
        variant14_5 = len3;
        variant14_6 = result9;
        variant14_7 = len9;
        variant14_8 = result13;
        variant14_9 = len13;
      }
      const ret = guardExplain(variant14_0, variant14_1, variant14_2, variant14_3, variant14_4, variant14_5, variant14_6, variant14_7, variant14_8, variant14_9);
      var ptr15 = dataView(memory0).getInt32(ret + 0, true);
      var len15 = dataView(memory0).getInt32(ret + 4, true);
      var result15 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr15, len15));
      const retVal = result15;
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
      var ptr5 = utf8Encode(v0_3, realloc0, memory0);
      var len5 = utf8EncodedLen;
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
      const ret = guardDoctor(ptr1, len1, ptr2, len2, variant4_0, variant4_1, variant4_2, ptr5, len5, variant7_0, variant7_1, variant7_2, v0_5 ? 1 : 0);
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
      var vec31 = arg0;
      var len31 = vec31.length;
      var result31 = realloc0(0, 0, 8, len31 * 216);
      for (let i = 0; i < vec31.length; i++) {
        const e = vec31[i];
        const base = result31 + i * 216;var {id: v0_0, tool: v0_1, command: v0_2, description: v0_3, folder: v0_4, session: v0_5, agent: v0_6, plugin: v0_7, isInline: v0_8, started: v0_9, asked: v0_10, ran: v0_11, ended: v0_12, guarded: v0_13, reply: v0_14 } = e;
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
        var variant22 = v0_13;
        if (variant22 === null || variant22=== undefined) {
          dataView(memory0).setInt8(base + 136, 0, true);
        } else {
          const e = variant22;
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
          var vec21 = v14_1;
          var len21 = vec21.length;
          var result21 = realloc0(0, 0, 4, len21 * 32);
          for (let i = 0; i < vec21.length; i++) {
            const e = vec21[i];
            const base = result21 + i * 32;var {operation: v16_0, summary: v16_1, irreversible: v16_2, unsure: v16_3, rule: v16_4 } = e;
            var ptr17 = utf8Encode(v16_0, realloc0, memory0);
            var len17 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 4, len17, true);
            dataView(memory0).setInt32(base + 0, ptr17, true);
            var ptr18 = utf8Encode(v16_1, realloc0, memory0);
            var len18 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 12, len18, true);
            dataView(memory0).setInt32(base + 8, ptr18, true);
            dataView(memory0).setInt8(base + 16, v16_2 ? 1 : 0, true);
            dataView(memory0).setInt8(base + 17, v16_3 ? 1 : 0, true);
            var variant20 = v16_4;
            if (variant20 === null || variant20=== undefined) {
              dataView(memory0).setInt8(base + 20, 0, true);
            } else {
              const e = variant20;
              dataView(memory0).setInt8(base + 20, 1, true);
              var ptr19 = utf8Encode(e, realloc0, memory0);
              var len19 = utf8EncodedLen;
              dataView(memory0).setInt32(base + 28, len19, true);
              dataView(memory0).setInt32(base + 24, ptr19, true);
            }
          }
          dataView(memory0).setInt32(base + 148, len21, true);
          dataView(memory0).setInt32(base + 144, result21, true);
        }
        var variant30 = v0_14;
        if (variant30 === null || variant30=== undefined) {
          dataView(memory0).setInt8(base + 152, 0, true);
        } else {
          const e = variant30;
          dataView(memory0).setInt8(base + 152, 1, true);
          var {isError: v23_0, isAborted: v23_1, text: v23_2, task: v23_3, timeoutMs: v23_4, exitMeaning: v23_5 } = e;
          dataView(memory0).setInt8(base + 160, v23_0 ? 1 : 0, true);
          dataView(memory0).setInt8(base + 161, v23_1 ? 1 : 0, true);
          var ptr24 = utf8Encode(v23_2, realloc0, memory0);
          var len24 = utf8EncodedLen;
          dataView(memory0).setInt32(base + 168, len24, true);
          dataView(memory0).setInt32(base + 164, ptr24, true);
          var variant26 = v23_3;
          if (variant26 === null || variant26=== undefined) {
            dataView(memory0).setInt8(base + 172, 0, true);
          } else {
            const e = variant26;
            dataView(memory0).setInt8(base + 172, 1, true);
            var ptr25 = utf8Encode(e, realloc0, memory0);
            var len25 = utf8EncodedLen;
            dataView(memory0).setInt32(base + 180, len25, true);
            dataView(memory0).setInt32(base + 176, ptr25, true);
          }
          var variant27 = v23_4;
          if (variant27 === null || variant27=== undefined) {
            dataView(memory0).setInt8(base + 184, 0, true);
          } else {
            const e = variant27;
            dataView(memory0).setInt8(base + 184, 1, true);
            dataView(memory0).setFloat64(base + 192, +e, true);
          }
          var variant29 = v23_5;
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
        }
      }
      journalObserve(result31, len31);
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
        events: result7,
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
    let journalNextChore;
    
    function nextChore() {
      const ret = journalNextChore();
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
              throw new TypeError('invalid variant discriminant for Chore');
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
    let journalNextExpiryChore;
    
    function nextExpiryChore() {
      const ret = journalNextExpiryChore();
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
              throw new TypeError('invalid variant discriminant for Chore');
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
      let variant8;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          variant8= {
            tag: 'show',
          };
          break;
        }
        case 1: {
          var ptr1 = dataView(memory0).getInt32(ret + 4, true);
          var len1 = dataView(memory0).getInt32(ret + 8, true);
          var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
          variant8= {
            tag: 'close',
            val: result1
          };
          break;
        }
        case 2: {
          var ptr2 = dataView(memory0).getInt32(ret + 4, true);
          var len2 = dataView(memory0).getInt32(ret + 8, true);
          var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
          variant8= {
            tag: 'check',
            val: result2
          };
          break;
        }
        case 3: {
          var ptr3 = dataView(memory0).getInt32(ret + 4, true);
          var len3 = dataView(memory0).getInt32(ret + 8, true);
          var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
          variant8= {
            tag: 'allow',
            val: result3
          };
          break;
        }
        case 4: {
          variant8= {
            tag: 'save',
          };
          break;
        }
        case 5: {
          var ptr4 = dataView(memory0).getInt32(ret + 4, true);
          var len4 = dataView(memory0).getInt32(ret + 8, true);
          var result4 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr4, len4));
          var len6 = dataView(memory0).getInt32(ret + 16, true);
          var base6 = dataView(memory0).getInt32(ret + 12, true);
          var result6 = [];
          for (let i = 0; i < len6; i++) {
            const base = base6 + i * 8;
            var ptr5 = dataView(memory0).getInt32(base + 0, true);
            var len5 = dataView(memory0).getInt32(base + 4, true);
            var result5 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr5, len5));
            result6.push(result5);
          }
          variant8= {
            tag: 'clear',
            val: {
              text: result4,
              choices: result6,
            }
          };
          break;
        }
        case 6: {
          variant8= {
            tag: 'doctor',
          };
          break;
        }
        case 7: {
          var ptr7 = dataView(memory0).getInt32(ret + 4, true);
          var len7 = dataView(memory0).getInt32(ret + 8, true);
          var result7 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr7, len7));
          variant8= {
            tag: 'usage',
            val: result7
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Request');
        }
      }
      const retVal = variant8;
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
                  var ptr4 = dataView(memory0).getInt32(base + 12, true);
                  var len4 = dataView(memory0).getInt32(base + 16, true);
                  var result4 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr4, len4));
                  variant5 = result4;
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
      var ptr12 = dataView(memory0).getInt32(ret + 8, true);
      var len12 = dataView(memory0).getInt32(ret + 12, true);
      var result12 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr12, len12));
      var bool13 = dataView(memory0).getUint8(ret + 16, true);
      var bool14 = dataView(memory0).getUint8(ret + 17, true);
      const retVal = {
        lines: result11,
        focus: result12,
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
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      const ret = viewAct(ptr0, len0);
      let variant4;
      switch (dataView(memory0).getUint8(ret + 0, true)) {
        case 0: {
          var ptr1 = dataView(memory0).getInt32(ret + 4, true);
          var len1 = dataView(memory0).getInt32(ret + 8, true);
          var result1 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr1, len1));
          variant4= {
            tag: 'focus',
            val: result1
          };
          break;
        }
        case 1: {
          var ptr2 = dataView(memory0).getInt32(ret + 4, true);
          var len2 = dataView(memory0).getInt32(ret + 8, true);
          var result2 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr2, len2));
          variant4= {
            tag: 'copy',
            val: result2
          };
          break;
        }
        case 2: {
          var ptr3 = dataView(memory0).getInt32(ret + 4, true);
          var len3 = dataView(memory0).getInt32(ret + 8, true);
          var result3 = utf8Decoder.decode(new Uint8Array(memory0.buffer, ptr3, len3));
          variant4= {
            tag: 'fill',
            val: result3
          };
          break;
        }
        case 3: {
          variant4= {
            tag: 'close',
          };
          break;
        }
        default: {
          throw new TypeError('invalid variant discriminant for Effect');
        }
      }
      const retVal = variant4;
      postReturn9(ret);
      return retVal;
    }
    let viewFocused;
    
    function focused(arg0) {
      var ptr0 = utf8Encode(arg0, realloc0, memory0);
      var len0 = utf8EncodedLen;
      viewFocused(ptr0, len0);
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
      var variant1 = arg0;
      let variant1_0;
      let variant1_1;
      let variant1_2;
      if (variant1 === null || variant1=== undefined) {
        variant1_0 = 0;
        variant1_1 = 0;
        variant1_2 = 0;
      } else {
        const e = variant1;
        var ptr0 = utf8Encode(e, realloc0, memory0);
        var len0 = utf8EncodedLen;
        variant1_0 = 1;
        variant1_1 = ptr0;
        variant1_2 = len0;
      }
      viewClear(variant1_0, variant1_1, variant1_2);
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
    journalNextChore = exports0['command-log:core/journal#next-chore'];
    journalListed = exports0['command-log:core/journal#listed'];
    journalListFailed = exports0['command-log:core/journal#list-failed'];
    journalRemoved = exports0['command-log:core/journal#removed'];
    journalLoaded = exports0['command-log:core/journal#loaded'];
    journalExpire = exports0['command-log:core/journal#expire'];
    journalNextExpiryChore = exports0['command-log:core/journal#next-expiry-chore'];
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
      nextChore: nextChore,
      nextExpiryChore: nextExpiryChore,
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
